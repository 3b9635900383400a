/** Fonts that have the IPA, the best first. Charis SIL is called Charis from its version 7 on. Typst comes with the last. */
export const PHONETIC_FONTS = ['Charis SIL', 'Charis', 'Doulos SIL', 'Libertinus Serif'];

/** The phonetic fonts, and then common system fonts that have most of the IPA. */
export const FONTS = [...PHONETIC_FONTS, 'Times New Roman', 'DejaVu Serif'];

export const CSS_FONTS = `${FONTS.map((font) => `'${font}'`).join(',')},serif`;
