//! What all the steps share: the configuration, the database, time and chance.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use rand::{SeedableRng, rngs::StdRng};

use super::{
    panics::{locked, survived},
    signals::Signals,
};
use crate::{
    club::Club,
    config::Config,
    domain::{
        player::PlayerId,
        time::{Calendar, Heartbeat, WallTime},
    },
    engines::Engines,
    store::{Agenda, Db, MailId, Store},
    web::Clock,
};

pub struct Server {
    pub config: Config,
    pub store: Store,
    pub engines: Arc<Engines>,
    /// The engines whose names belong to people.
    pub(super) unseated: Vec<String>,
    pub(super) clock: Clock,
    pub(super) calendar: Mutex<Calendar>,
    rng: Mutex<StdRng>,
    /// Mails whose last attempt failed through no fault of theirs, until the database can be told so.
    pub(super) unclaim: Mutex<Vec<MailId>>,
    pub(super) last_served_by_bots: Mutex<PlayerId>,
    pub(super) signals: Signals,
}

impl Server {
    pub async fn open(config: Config) -> Result<Self> {
        Self::with(config, system_time, StdRng::from_rng(&mut rand::rng())).await
    }

    /// For a process that is not `serve`.
    pub async fn open_as_guest(config: Config) -> Result<Self> {
        Self::open(config).await?.into_guest().await
    }

    /// For a guest that takes one step at a time, and is soon gone.
    pub async fn open_for_one_mail(config: Config) -> Result<Self> {
        let store = Store::open(&config.database, system_time()).await?.with_one_connection();
        Self::on(store, config, Arc::new(system_time), StdRng::from_rng(&mut rand::rng())).await?.into_guest().await
    }

    /// If no process is serving, one may have been killed with the clocks running.
    async fn into_guest(self) -> Result<Self> {
        if !self.store.is_served()? {
            self.stop_clocks().await?;
        }
        Ok(self)
    }

    /// All time and all chance come from these two, so a test can move one and repeat the other.
    pub async fn with(
        config: Config,
        clock: impl Fn() -> WallTime + Send + Sync + 'static,
        rng: StdRng,
    ) -> Result<Self> {
        Self::on(Store::open(&config.database, clock()).await?, config, Arc::new(clock), rng).await
    }

    async fn on(store: Store, config: Config, clock: Clock, rng: StdRng) -> Result<Self> {
        let calendar = Mutex::new(Calendar::at(store.server().await?.heartbeat()));
        let mut server = Self {
            config,
            store,
            engines: Arc::default(),
            unseated: Vec::new(),
            clock,
            calendar,
            rng: Mutex::new(rng),
            unclaim: Mutex::default(),
            last_served_by_bots: Mutex::default(),
            signals: Signals::default(),
        };
        server.seat_engines().await?;
        Ok(server)
    }

    pub fn now(&self) -> WallTime {
        (self.clock)()
    }

    pub async fn agenda(&self) -> Result<Agenda> {
        self.store.agenda(self.now()).await
    }

    pub(super) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *locked(&self.rng))
    }

    /// Does one piece of work in a transaction of its own.
    pub async fn transact<T>(&self, work: impl AsyncFnOnce(&mut Club) -> Result<T>) -> Result<T> {
        let (mut db, mut rng) = (self.store.write().await?, self.rng());
        let heartbeat = db.heartbeat().await?;
        let done = Club::new(&mut db, &self.config, &mut rng, self.now(), heartbeat).run(work).await?;
        db.commit().await?;
        Ok(done)
    }

    /// Does one piece of work among others in a transaction, whole or not at all. The outer fault is the machine's and
    /// dooms the transaction. The inner one is the work's own, which has been undone, so the others can go on.
    pub(super) async fn in_part<T>(
        &self,
        db: &mut Db,
        heartbeat: Heartbeat,
        work: impl AsyncFnOnce(&mut Club) -> Result<T>,
    ) -> Result<Result<T>> {
        db.savepoint();
        let mut rng = self.rng();
        match survived(Club::new(db, &self.config, &mut rng, self.now(), heartbeat).run(work)).await? {
            Ok(done) => {
                db.release();
                Ok(Ok(done))
            }
            Err(fault) => db.roll_back_all().await.map(|()| Err(fault)),
        }
    }

    /// Stops club time, as it stands at the last heartbeat.
    pub async fn stop_clocks(&self) -> Result<()> {
        self.change_heartbeat(Heartbeat::stopped).await
    }

    pub async fn change_heartbeat(&self, change: impl FnOnce(Heartbeat) -> Heartbeat) -> Result<()> {
        let mut db = self.store.write().await?;
        db.change_heartbeat(change).await?;
        db.commit().await
    }
}

fn system_time() -> WallTime {
    chrono::Utc::now().into()
}
