//! `/help/TOPIC`: the same text that `help TOPIC` gets by mail.

use axum::extract::Path;
use serde_json::json;

use super::{lookup, markdown::Article};
use crate::{
    domain::help,
    web::{
        failure::{Answer, Failure},
        page::{Language, Page},
    },
};

pub async fn guide(language: Language) -> Answer {
    topic(language, Path(help::GUIDE.into())).await
}

pub async fn topic(language: Language, Path(topic): Path<String>) -> Answer {
    let topic = topic.to_lowercase();
    let markdown = help::page(&topic).ok_or_else(Failure::not_found)?;
    let article = Article::translated(help::page_in(&topic, language).ok_or_else(Failure::not_found)?, language)?;
    let guides: Vec<_> = help::guides().map(|(name, title)| json!({ "name": name, "title": title })).collect();
    Ok(Page::new("help", &json!({ "topic": topic, "title": article.title, "markdown": markdown }))
        .with("article", &article)
        .with("guides", &guides)
        .with("groups", &lookup::groups()))
}
