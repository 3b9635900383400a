/** One tableau, as Excel and Word put it on the clipboard. The markup is modelled on theirs, and cut down. */
const td = (text, more = '') => `<td class=xl65 ${more} style='height:15.0pt'>${text}</td>`;

export const FROM_EXCEL = {
  text: '/pat/\t\t*Coda\tMax\r\n☞\tpa\t\t*\r\n\tpat\t*!\t\r\n',
  html: `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta name=ProgId content=Excel.Sheet>
<style><!--table {mso-displayed-decimal-separator:"\\.";} .xl65 {text-align:center;}--></style></head>
<body link="#0563C1"><table border=0 cellpadding=0 width=256>
<!--StartFragment--> <col width=64 span=4 style='width:48pt'>
 <tr height=20>${td('/pat/', 'colspan=2')}${td('*Coda')}${td('Max')}</tr>
 <tr height=20>${td('&#9758;')}${td('pa')}${td('')}${td('*')}</tr>
 <tr height=20>${td('&nbsp;')}${td('pat')}${td('*!')}${td('')}</tr>
<!--EndFragment--></table></body></html>`,
};

const cell = (text, more = '') =>
  `<td width=104 ${more} valign=top>\n<p class=MsoNormal><span lang=EN-GB>${text}<o:p>${text ? '' : '&nbsp;'}</o:p></span></p>\n</td>`;

/** Word's plain text has one cell for a merged one, and a bracket for the hand of Wingdings. */
export const FROM_WORD = {
  text: '(3) Coda deletion\r\n/pat/\t*Coda\tMax\r\n(\tpa\t\t*\r\n\tpat\t*!\t\r\n',
  html: `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=ProgId content=Word.Document>
<!--[if gte mso 9]><xml><o:OfficeDocumentSettings><o:AllowPNG/></o:OfficeDocumentSettings></xml><![endif]-->
<style>p.MsoNormal {font-family:"Calibri",sans-serif;}</style></head><body lang=EN-GB><!--StartFragment-->
<p class=MsoNormal>(3) Coda deletion<o:p></o:p></p>
<table class=MsoTableGrid border=1>
<tr>${cell('/pat/', 'colspan=2')}${cell("*<span style='font-variant:small-caps'>Coda</span>")}${cell('Max')}</tr>
<tr>${cell("<span style='font-family:Wingdings;mso-ascii-font-family:Calibri'><span style='mso-char-type:symbol;mso-symbol-font-family:Wingdings'>F</span></span>")}${cell('pa')}${cell('')}${cell('*')}</tr>
<tr>${cell('')}${cell('pat')}${cell('*!')}${cell('')}</tr>
</table><!--EndFragment--></body></html>`,
};
