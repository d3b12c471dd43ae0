//! Styles, scripts and icons. Their folder is named after their contents, so a browser may keep them for ever.

use std::sync::LazyLock;

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::IntoResponse,
};
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::text;

static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let digest = text::files_in("web/assets").fold(Sha256::new(), |digest, (_, bytes)| digest.chain_update(bytes));
    format!("/assets/{}", HEXLOWER.encode(&digest.finalize()[..5]))
});

pub fn folder() -> &'static str {
    &FOLDER
}

pub async fn asset(Path((version, name)): Path<(String, String)>) -> Result<impl IntoResponse, StatusCode> {
    let (_, bytes) = text::files_in("web/assets").find(|(own, _)| *own == name).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    // A page that was loaded before an upgrade still gets its files.
    let is_current = folder().strip_prefix("/assets/") == Some(&version);
    let keep = if is_current { "public, max-age=31536000, immutable" } else { "no-store" };
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keep)], bytes))
}
