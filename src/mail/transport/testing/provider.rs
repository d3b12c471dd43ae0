//! An OAuth provider that checks PKCE and honours each refresh token once.

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::{Query, State},
    http::StatusCode,
    routing::{get, post},
};
use data_encoding::BASE64URL_NOPAD;
use oauth2::url::{Url, form_urlencoded};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    config::{OAuth, Secret},
    mail::transport::oauth::SignIn,
};

type Form = HashMap<String, String>;

#[derive(Default)]
pub struct Books {
    /// How many access tokens were given out. Only the last is good.
    pub granted: u32,
    pub lifetime: u32,
    /// Like Google, and unlike Microsoft.
    pub keeps_refresh_token: bool,
    pub refresh_token: String,
    pub is_access_revoked: bool,
    page: Form,
}

pub struct Provider {
    pub settings: OAuth,
    pub books: Arc<Mutex<Books>>,
}

impl Provider {
    pub async fn start(dir: &Path) -> Self {
        let books = Arc::new(Mutex::new(Books { lifetime: 3600, ..Books::default() }));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base = Url::parse(&format!("http://{}", listener.local_addr().unwrap())).unwrap();
        let routes = Router::new().route("/token", post(grant)).route("/info", get(inspect));
        tokio::spawn(axum::serve(listener, routes.with_state(books.clone())).into_future());
        let settings = OAuth {
            client_id: "turnpost".into(),
            client_secret: Some(Secret::new("app-secret")),
            auth_url: base.join("authorize").unwrap(),
            token_url: base.join("token").unwrap(),
            scope: "mail offline".into(),
            token_file: dir.join("turnpost.token"),
        };
        Self { settings, books }
    }

    /// A sign-in, and where the browser ends up once the operator has agreed to it.
    pub fn consent(&self) -> (SignIn, Url) {
        let sign_in = SignIn::begin(&self.settings, "games", "http://localhost:1".parse().unwrap());
        let page: Form = sign_in.page.query_pairs().into_owned().collect();
        let back = Url::parse_with_params(&page["redirect_uri"], [("code", "agreed"), ("state", &page["state"])]);
        self.books.lock().unwrap().page = page;
        (sign_in, back.unwrap())
    }

    pub async fn signed_in(self) -> Self {
        let (sign_in, back) = self.consent();
        sign_in.finish(&back).await.unwrap();
        self
    }
}

/// As long as Microsoft's.
pub fn access_token(number: u32) -> String {
    format!("access{number}-{}", "x".repeat(2000))
}

async fn grant(State(books): State<Arc<Mutex<Books>>>, body: String) -> (StatusCode, Json<Value>) {
    let form: Form = form_urlencoded::parse(body.as_bytes()).into_owned().collect();
    let mut books = books.lock().unwrap();
    let refuse = |error| (StatusCode::BAD_REQUEST, Json(json!({ "error": error })));
    if form["client_id"] != "turnpost" || form["client_secret"] != "app-secret" {
        return refuse("invalid_client");
    }
    let is_first = form["grant_type"] == "authorization_code";
    let is_sound = if is_first {
        BASE64URL_NOPAD.encode(&Sha256::digest(&form["code_verifier"])) == books.page["code_challenge"]
            && (&*form["code"], &form["redirect_uri"]) == ("agreed", &books.page["redirect_uri"])
    } else {
        form["refresh_token"] == books.refresh_token
    };
    if !is_sound {
        return refuse("invalid_grant");
    }
    books.granted += 1;
    books.is_access_revoked = false;
    let mut answer =
        json!({ "token_type": "Bearer", "access_token": access_token(books.granted), "expires_in": books.lifetime });
    if is_first || !books.keeps_refresh_token {
        books.refresh_token = format!("refresh{}", books.granted);
        answer["refresh_token"] = books.refresh_token.clone().into();
    }
    (StatusCode::OK, Json(answer))
}

/// For Dovecot.
async fn inspect(State(books): State<Arc<Mutex<Books>>>, Query(query): Query<Form>) -> (StatusCode, Json<Value>) {
    let books = books.lock().unwrap();
    if query["token"] == access_token(books.granted) && !books.is_access_revoked {
        (StatusCode::OK, Json(json!({ "email": "games" })))
    } else {
        (StatusCode::UNAUTHORIZED, Json(json!({ "error": "invalid_token" })))
    }
}
