//! Visits to the test club's website.

use super::harness::TestClub;
use crate::{
    config::Web,
    web::testing::{Browser, Reply},
};

impl TestClub {
    pub async fn with_website() -> Self {
        let mut club = Self::new().await;
        club.open_website();
        club
    }

    pub fn open_website(&mut self) {
        let web = Web::at(([127, 0, 0, 1], 8080).into());
        self.server.config.web = Some(Web { url: "https://games.example.test".into(), ..web });
    }

    /// Lets one browser make some requests. Letters that follow from them leave at the next [`Self::work`].
    pub async fn browse<T>(&self, visit: impl AsyncFnOnce(&mut Browser) -> T) -> T {
        let (site, changes) = self.server.site(self.server.config.web.clone().unwrap());
        let visiting = async move { visit(&mut Browser::at(site)).await };
        tokio::join!(Box::pin(visiting), Box::pin(self.server.make_changes(changes))).0
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.browse(async |browser| browser.get(path).await).await
    }

    pub async fn post(&mut self, path: &str, form: &[(&str, &str)]) -> Reply {
        let reply = self.browse(async |browser| browser.post(path, form).await).await;
        self.work().await;
        reply
    }
}
