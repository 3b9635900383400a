/** Fonts that have the IPA, the best first. Charis SIL is called Charis from its version 7 on. Typst comes with the last. */
export const PHONETIC_FONTS = ['Charis SIL', 'Charis', 'Doulos SIL', 'Libertinus Serif'];

/** The same, and then those of the system that have most of it. */
export const FONTS = [...PHONETIC_FONTS, 'Times New Roman', 'DejaVu Serif'];

export const CSS_FONTS = `${FONTS.map((font) => `'${font}'`).join(',')},serif`;
