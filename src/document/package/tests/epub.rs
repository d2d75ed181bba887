use super::*;

const CONTAINER: &str = r#"<container><rootfile full-path="a/book.opf" media-type="application/oebps-package+xml"/></container>"#;
const PACKAGE: &str = r#"<package xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>A door</dc:title>
    <dc:creator>A DOOR</dc:creator><dc:identifier>DOOR</dc:identifier><dc:language>LANG</dc:language>
    <item href="../text/one%20page.xhtml" media-type="application/xhtml+xml"/>
    <item href="toc.ncx" media-type="application/x-dtbncx+xml"/><reference title="A door" href="DOOR"/></package>"#;
const CONTENTS: &str = r#"<!DOCTYPE ncx SYSTEM "ncx.dtd"><ncx xml:lang="LANG"><docAuthor><text>A DOOR</text></docAuthor>
    <navPoint id="DOOR"><navLabel><text>A door &amp; more</text></navLabel></navPoint></ncx>"#;
const PAGE_NAME: &str = "text/one page.xhtml";

pub fn book(page: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let english = |xml: &str| doors(xml)[0].replace("LANG", "en");
    let (package, contents) = (english(PACKAGE), english(CONTENTS));
    let parts = [
        ("mimetype", "application/epub+zip"),
        ("META-INF/container.xml", CONTAINER),
        ("a/book.opf", &package),
        ("a/toc.ncx", &contents),
        (PAGE_NAME, page),
    ];
    zipped(&[&parts, more].concat())
}

#[test]
fn pages_contents_and_metadata_are_translated() {
    let page = r#"<?xml version="1.0"?><!DOCTYPE html SYSTEM "xhtml11.dtd"><html lang="LANG" xml:lang="LANG">
        <p>A&nbsp;<em xml:lang="la">door</em>.<br/><img src="DOOR" alt="A door"/></p><pre>A DOOR</pre></html>"#;
    let file = translated(&book(&doors(page)[0].replace("LANG", "en"), &[]), DOOR);
    for (name, xml) in [(PAGE_NAME, page), ("a/book.opf", PACKAGE), ("a/toc.ncx", CONTENTS)] {
        assert_eq!(part(&file, name), doors(xml)[1].replace("LANG", "de"));
    }
}

#[test]
fn an_empty_title_hides_no_text() {
    let page = r#"<?xml version="1.0" encoding="ASCII"?><html><title/><script src="a"/><p>A door</p></html>"#;
    assert_eq!(
        part(&through(&knowing(DOOR), &book(page, &[]), "ar"), PAGE_NAME),
        r#"<?xml version="1.0" encoding="UTF-8"?><html xml:lang="ar" dir="rtl"><title></title><script src="a"></script><p>A Tür</p></html>"#
    );
}

#[test]
fn an_encrypted_font_is_no_obstacle() {
    let encryption = [("META-INF/encryption.xml", r#"<e><CipherReference URI="a.otf"/></e>"#)];
    assert!(Package::open(&book("<html/>", &encryption)).is_ok());
}
