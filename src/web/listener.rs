//! The site's thread, and its connections.

use std::{
    collections::HashMap,
    net::{self, SocketAddr},
    pin::pin,
    time::Duration,
};

use anyhow::Result;
use axum::Router;
use futures_util::{StreamExt, stream::FuturesUnordered};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::oneshot,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{rate::Visitor, router::router, site::Site};

/// Well under the 1,024 files that a process may usually have open, which mail needs too.
const MOST_CONNECTIONS: usize = 256;
const CONNECTIONS_PER_VISITOR: usize = 32;
const LARGEST_HEAD: usize = 16 << 10;
/// Also how long a connection may be idle.
const HEAD_WITHIN: Duration = Duration::from_secs(10);
/// After this, a connection is closed as soon as its answer is out, and after `LAST_ANSWER_WITHIN` more in any case.
const CONNECTION_LIFE: Duration = Duration::from_secs(60);
const LAST_ANSWER_WITHIN: Duration = Duration::from_secs(20);

/// Serves until `shutdown` is cancelled. The future that it returns ends when the site has let go of the database.
pub fn start(site: Site, listener: net::TcpListener, shutdown: CancellationToken) -> Result<impl Future + use<>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = {
        let _within = runtime.enter();
        TcpListener::from_std(listener)?
    };
    let (running, stopped) = oneshot::channel::<()>();
    std::thread::Builder::new().name("web".into()).spawn(move || {
        give_way_to_mail();
        runtime.block_on(async {
            shutdown.run_until_cancelled(accept(&site, listener)).await;
            site.close().await;
        });
        drop(running);
    })?;
    Ok(stopped)
}

/// Lowers the priority of this thread, and of the database's threads that it starts. Only Linux keeps one for each.
#[allow(unsafe_code)]
fn give_way_to_mail() {
    if cfg!(target_os = "linux") {
        // SAFETY: `nice` takes a number, and touches none of our memory.
        unsafe { libc::nice(10) };
    }
}

async fn accept(site: &Site, listener: TcpListener) {
    let router = router(site.clone());
    let (mut connections, mut open) = (FuturesUnordered::new(), HashMap::<Visitor, usize>::new());
    let most_each = if site.web.behind_proxy { MOST_CONNECTIONS } else { CONNECTIONS_PER_VISITOR };
    loop {
        tokio::select! {
            accepted = listener.accept(), if connections.len() < MOST_CONNECTIONS => {
                // Such a fault passes: the peer has gone, or there is no file to spare.
                let Ok((stream, peer)) = accepted else {
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                let count = open.entry(peer.ip().into()).or_default();
                if *count < most_each {
                    *count += 1;
                    connections.push(converse(stream, peer, router.clone()));
                }
            }
            Some(visitor) = connections.next() => {
                open.entry(visitor).and_modify(|count| *count -= 1);
                open.retain(|_, count| *count > 0);
            }
        }
    }
}

/// Answers one connection's requests. Its faults are the visitor's, so none is logged.
async fn converse(stream: TcpStream, peer: SocketAddr, router: Router) -> Visitor {
    stream.set_nodelay(true).ok();
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        hyper::service::Service::call(&router, request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEAD_WITHIN).max_buf_size(LARGEST_HEAD);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    if timeout(CONNECTION_LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(LAST_ANSWER_WITHIN, connection).await.ok();
    }
    peer.ip().into()
}
