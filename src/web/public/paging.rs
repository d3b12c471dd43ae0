//! One page of a long list.

use serde::Serialize;

#[derive(Serialize)]
pub struct Paged<T> {
    pub items: Vec<T>,
    /// The value of `?after=` for the next page, if there is one.
    pub after: Option<String>,
}

impl<T> Paged<T> {
    /// `items` was fetched with a limit of one more than `size`, which shows whether the list goes on.
    pub fn new(mut items: Vec<T>, size: u32, key: impl Fn(&T) -> String) -> Self {
        let goes_on = items.len() > size as usize;
        items.truncate(size as usize);
        Self { after: items.last().filter(|_| goes_on).map(key), items }
    }

    pub fn map<U>(self, each: impl FnMut(T) -> U) -> Paged<U> {
        Paged { items: self.items.into_iter().map(each).collect(), after: self.after }
    }
}
