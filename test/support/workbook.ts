import { strToU8, zipSync } from 'fflate';

const schemas = 'http://schemas.openxmlformats.org';

/** An XLSX file of one sheet. `cell` gives a number, a text, a number with its format, or nothing for a cell that is only styled. */
export function workbook(rows: number, columns: number, cell: (row: number, column: number) => unknown) {
  const formats: string[] = [];
  const cellXml = (row: number, column: number) => {
    const value = cell(row, column);
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value === undefined) return `<c ${place}/>`;
    if (typeof value === 'object')
      return `<c ${place} s="${formats.push(value['format'])}"><v>${value['value']}</v></c>`;
    return typeof value === 'number'
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const sheet = Array.from(
    { length: rows },
    (_, row) => `<row r="${row + 1}">${Array.from({ length: columns }, (_, at) => cellXml(row, at)).join('')}</row>`,
  );
  const relationship = (type: string, target: string) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="rId1" Type="${schemas}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const override = (part: string, type: string) =>
    `<Override PartName="${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${override('/xl/workbook.xml', 'sheet.main')}${override('/xl/worksheets/sheet1.xml', 'worksheet')}</Types>`,
    '_rels/.rels': relationship('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': relationship('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook xmlns="${schemas}/spreadsheetml/2006/main" xmlns:r="${schemas}/officeDocument/2006/relationships"><sheets><sheet name="Orders" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${schemas}/spreadsheetml/2006/main"><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('')}</numFmts><cellXfs><xf numFmtId="0"/>${formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${schemas}/spreadsheetml/2006/main"><sheetData>${sheet.join('')}</sheetData></worksheet>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}
