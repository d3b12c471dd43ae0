use std::fs;
use std::net::SocketAddr;
use std::sync::Arc;

use mail_parser::MessageParser;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::{PostOffice, SERVER, web};

const TURN: &str = "From: Turnpost <games@turnpost.test>
To: bob@example.org
Reply-To: games+key@turnpost.test
Subject: Ataxx Board 101: alice vs bob
Date: Tue, 1 Dec 2026 10:00:00 +0000
Message-ID: <second@turnpost.test>
References: <first@turnpost.test>
X-Turnpost-Event: turn
Content-Type: multipart/mixed; boundary=m

--m
Content-Type: multipart/alternative; boundary=a

--a
Content-Type: text/plain

Your move.
--a
Content-Type: multipart/related; boundary=r

--r
Content-Type: text/html

<img src=\"cid:board@turnpost.test\">
--r
Content-Type: image/png
Content-ID: <board@turnpost.test>

the picture
--r--
--a--
--m
Content-Type: text/html
Content-Disposition: attachment; filename=record.html

the record
--m--
";

struct Inbox {
    dir: tempfile::TempDir,
    office: Arc<PostOffice>,
    address: SocketAddr,
}

struct Answer {
    status: u16,
    headers: String,
    body: String,
}

impl Inbox {
    /// An inbox that holds [`TURN`].
    async fn start() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let office = Arc::new(PostOffice::open(SERVER.parse().unwrap(), dir.path()).unwrap());
        fs::write(dir.path().join("out/new/1"), TURN).unwrap();
        office.collect().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let config = crate::config::Config::local(SERVER.parse().unwrap(), dir.path());
        tokio::spawn(axum::serve(listener, web::router(office.clone(), config)).into_future());
        Self { dir, office, address }
    }

    async fn ask(&self, request: &str, headers: &[&str], body: &str) -> Answer {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let request = format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        let (headers, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer {
            status: headers.split(' ').nth(1).unwrap().parse().unwrap(),
            headers: headers.into(),
            body: body.into(),
        }
    }

    async fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &["Host: localhost:80"], "").await
    }

    async fn post(&self, draft: Value) -> Answer {
        let headers = ["Host: localhost:81", "Origin: http://localhost:81", "Content-Type: application/json"];
        self.ask("POST /mails", &headers, &draft.to_string()).await
    }

    fn reached_the_server(&self) -> Vec<Vec<u8>> {
        fs::read_dir(self.dir.path().join("in/new"))
            .unwrap()
            .map(|file| fs::read(file.unwrap().path()).unwrap())
            .collect()
    }
}

fn new_mail(to: &str, subject: &str) -> Value {
    json!({"from": "alice@example.org", "to": to, "subject": subject, "text": ""})
}

#[tokio::test]
async fn a_mail_is_shown_with_its_picture_and_attachment() {
    let inbox = Inbox::start().await;
    inbox.office.collect().unwrap();
    let mails: Value = serde_json::from_str(&inbox.get("/mails?known=0").await.body).unwrap();
    let expected = json!([{
        "id": 0, "from": SERVER, "to": "bob@example.org", "subject": "Ataxx Board 101: alice vs bob",
        "date": "2026-12-01T10:00:00Z", "event": "turn", "text": "Your move.", "has_html": true,
        "attachments": [{"part": 1, "name": "record.html"}],
    }]);
    assert_eq!(mails, expected);

    let html = inbox.get("/mails/0/html").await;
    assert_eq!(html.body, "<img src=\"parts/0\">");
    assert!(html.headers.contains("default-src 'none'") && html.headers.contains("sandbox"));
    let (picture, record) = (inbox.get("/mails/0/parts/0").await, inbox.get("/mails/0/parts/1").await);
    assert!(picture.body == "the picture" && picture.headers.contains("image/png"));
    assert!(record.body == "the record" && record.headers.contains("application/octet-stream"));
    assert_eq!(inbox.get("/mails/0/source").await.body, TURN);
    for missing in ["/mails/1/html", "/mails/0/parts/2", "/..%2Fletter.html"] {
        assert_eq!(inbox.get(missing).await.status, 404, "{missing}");
    }
}

#[tokio::test]
async fn a_reply_is_what_a_mail_client_would_send() {
    let inbox = Inbox::start().await;
    assert_eq!(inbox.post(json!({"from": "bob@example.org", "answers": 0, "text": "f6\nGrüße"})).await.status, 204);
    let sent = inbox.reached_the_server();
    let reply = MessageParser::default().parse(&sent[0]).unwrap();
    let header = |name| reply.header_raw(name).unwrap().trim();
    assert_eq!(header("To"), "games+key@turnpost.test");
    assert_eq!(header("Subject"), "Re: Ataxx Board 101: alice vs bob");
    assert_eq!(header("In-Reply-To"), "<second@turnpost.test>");
    assert_eq!(header("References"), "<first@turnpost.test> <second@turnpost.test>");
    let text = reply.body_text(0).unwrap();
    assert!(text.starts_with("f6\r\nGrüße\r\n\r\nOn ") && text.ends_with(" wrote:\r\n> Your move.\r\n"), "{text:?}");
}

#[tokio::test]
async fn a_waiting_page_hears_of_mail_between_people_and_the_server_does_not() {
    let inbox = Inbox::start().await;
    let (news, _) = tokio::join!(inbox.get("/mails?known=1"), inbox.post(new_mail("carol@example.org", "Lunch?")));
    assert!(news.body.contains("Lunch?") && !news.body.contains("Ataxx"), "{}", news.body);
    assert!(inbox.reached_the_server().is_empty());
}

#[tokio::test]
async fn a_bad_draft_is_refused_in_words_and_a_subject_stays_a_subject() {
    let inbox = Inbox::start().await;
    let refusal = inbox.post(new_mail("bob", "help")).await;
    assert!(refusal.status == 422 && refusal.body.starts_with("\"bob\" is not a mail address"));
    assert_eq!(inbox.post(json!({"from": "bob@example.org", "answers": 7, "text": "f6"})).await.status, 422);
    assert!(inbox.reached_the_server().is_empty());

    inbox.post(new_mail(SERVER, "help\r\nCc: eve@example.org")).await;
    assert!(MessageParser::default().parse(&inbox.reached_the_server()[0]).unwrap().cc().is_none());
}

#[tokio::test]
async fn another_site_can_neither_post_nor_read() {
    let inbox = Inbox::start().await;
    let draft = new_mail(SERVER, "help").to_string();
    for [host, sign] in [
        ["Host: localhost:81", "Origin: http://example.org"],
        ["Host: localhost:81", "Origin: http://localhost:82"],
        ["Host: localhost:81", "Origin: null"],
        ["Host: localhost:81", "Sec-Fetch-Site: same-site"],
        ["Host: localhost.example.org:81", "Origin: http://localhost.example.org:81"],
    ] {
        let headers = [host, sign, "Content-Type: application/json"];
        assert_eq!(inbox.ask("POST /mails", &headers, &draft).await.status, 403, "{sign}");
        assert_eq!(inbox.ask("GET /mails?known=0", &headers, "").await.status, 403, "{sign}");
    }
    let as_a_form = ["Host: localhost:81", "Content-Type: text/plain"];
    assert_eq!(inbox.ask("POST /mails", &as_a_form, &draft).await.status, 415);
    assert!(inbox.reached_the_server().is_empty());

    let linked = inbox.ask("GET /", &["Host: localhost:81", "Sec-Fetch-Site: cross-site"], "").await;
    assert!(linked.status == 200 && linked.headers.contains("frame-ancestors 'none'"));
}
