//! HTTP headers, as the plain list in which WASI passes them. A message has so few that a hash table
//! costs more to fill than it saves.

/// Names with their values, in order.
pub type HeaderList = Vec<(String, Vec<u8>)>;

/// The headers of one message.
#[derive(Clone, Debug, Default)]
pub struct Headers(pub HeaderList);

impl Headers {
    /// The first value of the header `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.get_all(name).next()
    }

    /// Every value of the header `name`. One that is not UTF-8 reads as empty.
    pub fn get_all(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        named.map(|(_, value)| str::from_utf8(value).unwrap_or_default())
    }

    /// Adds a header, beside any of the same name.
    pub fn add(&mut self, name: &str, value: impl Into<Vec<u8>>) {
        self.0.push((name.into(), value.into()));
    }
}
