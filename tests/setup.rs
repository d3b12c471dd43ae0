//! `turnpost init`, `login` and `check`, as an operator runs them.
#![cfg(test)]
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use oauth2::url::Url;
use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::with_prefix_in("home", "/tmp").unwrap())
    }

    fn start(&self, words: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnpost"));
        command.args(words.split(' ')).current_dir(&self.0).env_remove("TURNPOST_CONFIG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs the program, and requires the outcome and the phrases in what it prints.
    #[track_caller]
    fn expect(&self, words: &str, typed: &str, success: bool, phrases: &[&str]) -> String {
        let mut child = self.start(words);
        child.stdin.take().unwrap().write_all(typed.as_bytes()).ok();
        let done = child.wait_with_output().unwrap();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(done.status.success() == success && phrases.iter().all(|phrase| said.contains(phrase)), "{said}");
        said
    }

    fn configure(&self, text: &str) {
        fs::write(self.0.path().join("turnpost.toml"), text).unwrap();
    }

    fn written(&self) -> toml::Table {
        fs::read_to_string(self.0.path().join("turnpost.toml")).unwrap().parse().unwrap()
    }
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn init_knows_a_provider_by_the_address_and_never_overwrites() {
    let home = Home::new();
    let said = home.expect("init", "games@gmail.com\n a\"b\\c\n", true, &["app password", "turnpost check"]);
    assert!(!said.contains("a\"b"));
    let written = home.written();
    assert_eq!(written["inbound"]["host"].as_str(), Some("imap.gmail.com"));
    assert_eq!(written["outbound"]["password"].as_str(), Some(" a\"b\\c"));
    assert_eq!(written["outbound"]["per_day"].as_integer(), Some(500));
    assert_eq!(written["outbound"]["receipts"].as_str(), Some("auto"));
    assert_eq!(home.0.path().join("turnpost.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    home.expect("init --address other@icloud.com --password-env SECRET", "", false, &["exists already"]);
    assert_eq!(home.written(), written);
}

#[test]
fn init_asks_for_what_the_flags_leave_open() {
    let home = Home::new();
    home.expect("init --address games@example.org", "Microsoft\nmy-app\n", true, &["turnpost login"]);
    assert_eq!(home.written()["oauth"]["client_id"].as_str(), Some("my-app"));

    let home = Home::new();
    home.expect("init --address games@club.onmicrosoft.com --client-id my-app", "microsoft\n", true, &[]);
    assert_eq!(home.written()["outbound"]["per_day"].as_integer(), Some(100));

    let home = Home::new();
    home.expect(
        "init --password-env SECRET",
        "games@example.org\nother\nin.example.org\nout.example.org:587\n",
        true,
        &[],
    );
    assert_eq!(home.written()["inbound"]["security"].as_str(), Some("tls"));
    assert_eq!(home.written()["outbound"]["security"].as_str(), Some("starttls"));

    let home = Home::new();
    let bridge = "--imap localhost:1143 --smtp localhost --security starttls";
    home.expect(&format!("init --address games@example.org --password-env SECRET {bridge}"), "", true, &[]);
    assert_eq!(home.written()["inbound"]["security"].as_str(), Some("starttls"));
    assert_eq!(home.written()["outbound"]["port"].as_integer(), Some(587));
}

#[test]
fn init_writes_nothing_from_bad_answers() {
    let home = Home::new();
    home.expect("init", "", false, &["--address"]);
    home.expect("init", "games\n", false, &["not a mail address"]);
    home.expect("init", "games@example.org\npigeon\n", false, &["not one of gmail"]);
    home.expect("init --address games@me.com", "\n", false, &["--password-file"]);
    home.expect("init --address a@example.org --imap a/b --smtp c --password-env X", "", false, &["inbound.host"]);
    home.expect("init --address a@example.org --provider local --smtp localhost:26", "", false, &["leave out"]);
    assert_eq!(files_in(home.0.path()), 0);
}

#[test]
fn check_tries_maildirs_and_cleans_up() {
    let home = Home::new();
    let sound = "address = 'games@example.org'\noutbound = { kind = 'maildir', path = 'out' }\n";
    home.configure(sound);
    home.expect("check", "", true, &["no round trip was tried", "All is well"]);
    assert_eq!(files_in(&home.0.path().join("out/new")), 0);
    home.expect("login", "", false, &["uses no OAuth"]);

    home.configure(&format!("{sound}database = 'missing/turnpost.db'"));
    home.expect("check", "", false, &["FAILED  cannot write", "make its folder"]);
}

/// Answers one request with tokens, and returns the request's body.
fn grant_once(listener: &TcpListener) -> String {
    let mut request = BufReader::new(listener.accept().unwrap().0);
    let head: Vec<_> =
        (&mut request).lines().map(|line| line.unwrap().to_lowercase()).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = String::new();
    (&mut request).take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
    let tokens = r#"{"token_type": "Bearer", "access_token": "a", "refresh_token": "lasting"}"#;
    let answer = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{tokens}",
        tokens.len()
    );
    request.get_mut().write_all(answer.as_bytes()).unwrap();
    body
}

#[test]
fn login_takes_the_answer_from_the_browser_or_pasted() {
    for is_pasted in [false, true] {
        let (home, provider) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let at = provider.local_addr().unwrap();
        home.configure(&format!(
            "address = 'games@example.org'\noutbound = {{ kind = 'smtp', host = 'localhost', oauth = true }}\n\
             oauth = {{ client_id = 'x', scope = 'mail', auth_url = 'http://{at}/', token_url = 'http://{at}/' }}"
        ));
        let mut login = home.start("login");
        let mut printed = BufReader::new(login.stdout.take().unwrap()).lines();
        let page = printed.find_map(|line| Url::parse(&line.unwrap()).ok()).unwrap();
        let asked = |name| page.query_pairs().find(|(key, _)| key == name).unwrap().1;
        for (code, state) in [("stale", "another".into()), ("agreed", asked("state"))] {
            let back = Url::parse_with_params(&asked("redirect_uri"), [("code", code), ("state", &state)]).unwrap();
            if is_pasted {
                writeln!(login.stdin.as_ref().unwrap(), "{back}").unwrap();
            } else {
                let mut browser = TcpStream::connect(("127.0.0.1", back.port().unwrap())).unwrap();
                write!(browser, "GET /?{} HTTP/1.0\r\n\r\n", back.query().unwrap()).unwrap();
                assert!(std::io::read_to_string(browser).unwrap().contains("Close this page"));
            }
        }
        assert!(grant_once(&provider).contains("code=agreed"));
        assert!(login.wait().unwrap().success());
        assert!(fs::read_to_string(home.0.path().join("turnpost.token")).unwrap().contains("lasting"));
    }
}

struct Rig(TempDir);

impl Rig {
    fn control(&self, verb: &str) -> String {
        let done =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mail-rig")).arg(verb).arg(self.0.path()).output();
        String::from_utf8(done.unwrap().stdout).unwrap()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.control("stop");
    }
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn real_mail_check_passes_a_sound_mailbox_and_names_each_flaw() {
    let (home, rig) = (Home::new(), Rig(Home::new().0));
    let settings = rig.control("start");
    let setting = |name| settings.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    let (imap, smtp) = (setting("RIG_IMAPS_PORT="), setting("RIG_SUBMISSIONS_PORT="));
    let init = format!("init --address games@example.test --imap localhost:{imap} --smtp localhost:{smtp}");
    home.expect(&init, setting("RIG_PASSWORD="), true, &[]);
    home.expect("check", "", false, &["inbound.ca_file", "outbound.ca_file"]);

    let trusting = format!("ca_file = '{}'\nusername = ", setting("RIG_CA="));
    let sound = home.written().to_string().replace("username = ", &trusting);
    home.configure(&sound);
    home.expect("check", "", true, &["Message-ID survived", "with its tag", "no spam folder was found"]);
    let mailbox = rig.0.path().join("mail/games/Maildir");
    assert_eq!(files_in(&mailbox.join("new")) + files_in(&mailbox.join("cur")), 0);

    home.configure(&sound.replace(setting("RIG_PASSWORD="), "hunter"));
    assert!(!home.expect("check", "", false, &["FAILED  the IMAP", "FAILED  the SMTP"]).contains("hunter"));
    home.configure(&sound.replace("spam_folder", "folder"));
    home.expect("check", "", false, &["would not open \"auto\""]);
    home.configure(&sound.replace("address = \"games", "address = \"other"));
    home.expect("check --wait 1s", "", false, &["did not come back in 1s"]);
}
