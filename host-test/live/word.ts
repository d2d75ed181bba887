// Small Word files, made from and read as Markdown that has only paragraphs and **bold** words.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const BOLD = "<w:rPr><w:b/></w:rPr>";

export function docx(text: string): Uint8Array {
  const schemas = "http://schemas.openxmlformats.org";
  return zipSync({
    "[Content_Types].xml": strToU8(
      `<Types xmlns="${schemas}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/word/document.xml"
          ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
      </Types>`,
    ),
    "_rels/.rels": strToU8(
      `<Relationships xmlns="${schemas}/package/2006/relationships">
        <Relationship Id="r1" Type="${schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>
      </Relationships>`,
    ),
    "word/document.xml": strToU8(
      `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main">
        <w:body>${text.split("\n\n").map(paragraph).join("")}</w:body>
      </w:document>`,
    ),
  });
}

export function docxText(file: Uint8Array): string {
  const xml = strFromU8(unzipSync(file)["word/document.xml"]);
  const paragraphs = xml.match(/<w:p>.*?<\/w:p>/gs) ?? [];
  return paragraphs.map((one) => one.match(/<w:r>.*?<\/w:r>/gs)?.map(runText).join("")).join("\n\n");
}

function paragraph(text: string): string {
  const runs = text.split("**").map((words, index) => {
    const isBold = index % 2 === 1;
    const space = words === words.trim() ? "" : ' xml:space="preserve"';
    return `<w:r>${isBold ? BOLD : ""}<w:t${space}>${words}</w:t></w:r>`;
  });
  return `<w:p>${runs.join("")}</w:p>`;
}

function runText(run: string): string {
  const words = run.replace(/<[^>]*>/g, "");
  return run.includes(BOLD) ? `**${words}**` : words;
}
