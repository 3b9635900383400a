/**
 * What the New… commands open: small files that check, for the user to type over. The cursor selects the `first` thing to
 * change. Each starts with an empty line, since VS Code proposes a file's first line as its name.
 */
export const SAMPLES = {
  sounds: {
    language: 'ot-tableau',
    first: '/xleb/',
    text: `
# Type the sounds, and OT Lab counts the marks. -> marks the winner, and | starts a row.
# \\eng, \\schwa and the like give IPA letters.
segments: ipa
define: *VoicedCoda = [-sonorant, +voice] in coda
ranking: *VoicedCoda, Max >> Ident(voice)

| /xleb/  | *VoicedCoda | Max | Ident(voice) |
| -> xlep |
| xleb    |
`,
  },
  tableau: {
    language: 'ot-tableau',
    first: '/pat/',
    text: `
# Type over this tableau. Tab goes to the next cell, and at the end makes a new row.
# -> marks the winner, and * a violation. In the header, | and a name make another column.
# After an empty line, another tableau may follow.

| /pat/ | NoCoda | Max |
|-------|--------|-----|
| -> pa |        | *   |
| pat   | *      |     |
`,
  },
  paradigms: {
    language: 'ot-paradigm',
    first: "'bread'",
    text: `
# A stem a row and an inflection a column, in IPA. Tab goes to the next cell, and at the end makes a new row.
# An empty cell is unknown, and ? asks for a prediction.

|          | nominative | genitive |
|----------|------------|----------|
| 'bread'  | xlep       | xleba    |
| 'corpse' | trup       | trupa    |
| 'coffin' | ?          | groba    |
`,
  },
  words: {
    language: 'ot-data',
    first: 'ˈka.ta\nkaˈta.ma\nˌka.taˈma.ra',
    text: `
# One word a line, in IPA: ˈ, ' or an acute accent for the main stress, and ˌ or a grave for a secondary one.
# Dots between syllables and feet in parentheses are optional.
constraints: textbook

ˈka.ta
kaˈta.ma
ˌka.taˈma.ra
`,
  },
};
