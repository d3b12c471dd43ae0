use super::*;

const EXAMPLE: &str = include_str!("../../config/turnpost.example.toml");
const LEAST: &str = "address = 'games@example.org'\noutbound.kind = 'maildir'\noutbound.path = 'out'\n";

fn parse(text: &str) -> Result<Config, String> {
    Config::parse(text, Path::new("/etc/turnpost/turnpost.toml")).map_err(|error| error.to_string())
}

fn smtp(lines: &str) -> Result<(MailServer, Quota), String> {
    let config = parse(&format!("address = 'games@example.org'\n[outbound]\nkind = 'smtp'\n{lines}"))?;
    let Outbound::Smtp(server) = config.outbound else { panic!("not SMTP") };
    Ok((*server, config.quota))
}

#[test]
fn the_example_loads_and_shows_the_defaults() {
    let (example, least) = (parse(EXAMPLE).unwrap(), parse(LEAST).unwrap());
    let Some(Inbound::Imap(imap)) = &example.inbound else { panic!("not IMAP") };
    let password = Credential::Password(Password::File("/etc/turnpost/password.txt".into()));
    assert_eq!(imap.server.login.as_ref().unwrap().credential, password);
    assert_eq!(least.database, Path::new("/etc/turnpost/turnpost.db"));
    assert_eq!(Config { inbound: None, outbound: least.outbound.clone(), ..example }, least);
}

#[test]
fn the_example_has_every_key() {
    for (_, key, _) in section::KEYS {
        assert!(EXAMPLE.lines().any(|line| line.trim_start_matches("# ").starts_with(&format!("{key} = "))), "{key}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let dir = tempfile::tempdir().unwrap();
    let load = |bytes: Vec<u8>| {
        fs::write(dir.path().join("t.toml"), bytes).unwrap();
        Config::load(dir.path().join("t.toml")).unwrap()
    };
    let windows = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    assert_eq!(load(windows.clone().into()), load(EXAMPLE.into()));
    assert_eq!(load(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()), load(EXAMPLE.into()));
}

#[test]
fn a_mistake_names_the_file_the_key_and_the_cure() {
    for (line, words) in [
        ("limits.mesage_bytes = 5", "`limits.mesage_bytes` is not a setting; did you mean `message_bytes`?"),
        ("[inbund]", "`inbund` is not a setting; did you mean `inbound`?"),
        ("clocks.zebra = 1", "use one of: shortest"),
        ("[limits]\ndatabase = 'x'", "`limits.database` is in the wrong place; move it above the first [section]"),
        ("limits = 5", "write [limits] on a line"),
        ("limits.unproven_per_day = -1", "`limits.unproven_per_day` must be a whole number from 0"),
        ("plus_addressing = 'yes'", "true or false, without quotes, as in: plus_addressing = true"),
        ("keep_mail = 30", "as in: keep_mail = \"30d\""),
        ("clocks.shortest = '0s'", "above zero"),
        ("name = \"a\\r\\nBcc: x\"", "`name` must be one line"),
        ("name = “Games”", "line 4 (`name`) is not TOML"),
        ("database = \"C:\\Users\\x\"", "'single quotes'"),
        ("monitor.listen = '0.0.0.0:80'", "loopback"),
        ("outbound.host = 'x'", "`outbound.host` goes with kind = \"smtp\" only"),
        ("inbound.kind = 'imaps'", "did you mean \"imap\"?"),
        ("inbound.kind = 'imap'", "`inbound.host` is missing; under [inbound], add"),
        ("inbound = { kind = 'imap', host = 'x' }", "`inbound.password` is missing"),
        ("inbound = { kind = 'maildir', path = 'out' }", "give each its own"),
    ] {
        let said = parse(&format!("{LEAST}{line}")).unwrap_err();
        assert!(said.starts_with("/etc/turnpost/turnpost.toml: ") && said.contains(words), "{line}: {said}");
    }
    assert!(parse("").unwrap_err().contains("`address` is missing"));
    assert!(parse("address = 'a@example.org'").unwrap_err().contains("[outbound] is missing"));
    assert!(Config::load("no/such.toml").unwrap_err().to_string().contains("turnpost init"));
}

#[test]
fn no_mistake_and_no_debug_print_shows_a_password() {
    for line in [
        "password = hunter2",
        "password = \"hunter2",
        "password: hunter2",
        "pasword = 'hunter2'",
        "password = ['hunter2']",
        "password = 'hunter2'",
        "password_command = 'echo hunter2'",
    ] {
        let said = format!("{:?}", smtp(&format!("host = 'x'\n{line}")));
        assert!(!said.contains("hunter2"), "{said}");
    }
}

#[test]
fn port_and_security_follow_each_other() {
    for (line, port, security) in [
        ("", 465, Security::Tls),
        ("port = 587", 587, Security::StartTls),
        ("security = 'STARTTLS'", 587, Security::StartTls),
        ("security = 'none'", 25, Security::None),
    ] {
        let (server, _) = smtp(&format!("host = '::1'\n{line}")).unwrap();
        assert_eq!((server.port, server.security, server.login), (port, security, None));
    }
}

#[test]
fn nothing_leaves_the_machine_in_the_clear() {
    for host in ["smtp.example.org", "127.0.0.1.example.org", "192.0.2.1"] {
        assert!(smtp(&format!("host = '{host}'\nsecurity = 'none'")).unwrap_err().contains("only on loopback"));
    }
    let oauth = "host = 'smtp.gmail.com'\noauth = true\n[oauth]\nclient_id = 'x'\ntoken_url = 'http://example.org/'";
    assert!(smtp(oauth).unwrap_err().contains("`oauth.token_url` must be an https address"));
}

#[test]
fn a_known_host_brings_its_quota_and_oauth_addresses() {
    let (server, quota) =
        smtp("host = 'SMTP.office365.com'\nper_day = 9\noauth = true\n[oauth]\nclient_id = 'x'").unwrap();
    assert_eq!(quota, Quota { per_minute: Some(30), per_day: Some(9) });
    let Some(Login { username, credential: Credential::OAuth(oauth) }) = server.login else { panic!("not OAuth") };
    assert_eq!((&*username, oauth.token_url.host_str()), ("games@example.org", Some("login.microsoftonline.com")));
}

#[test]
fn there_is_one_way_to_log_in() {
    assert!(smtp("host = 'x'\npassword = 'a'\npassword_env = 'B'").unwrap_err().contains("keep one"));
    assert!(smtp("host = 'x'\nusername = 'a'").unwrap_err().contains("`outbound.password` is missing"));
}

#[test]
fn a_default_microsoft_domain_has_a_lower_quota() {
    let per_day = |domain: &str, line: &str| {
        let text =
            format!("address = 'games@{domain}'\n[outbound]\nkind = 'smtp'\nhost = 'smtp.office365.com'\n{line}");
        parse(&text).unwrap().quota.per_day
    };
    assert_eq!(per_day("Club.OnMicrosoft.com", ""), Some(100));
    assert_eq!(per_day("club.onmicrosoft.com", "per_day = 900"), Some(900));
    assert_eq!(per_day("notonmicrosoft.com", ""), Some(10_000));
}

#[test]
fn receipts_are_left_out_only_on_request() {
    let receipts = |line: &str| parse(&format!("{LEAST}{line}")).map(|config| config.receipts);
    assert_eq!(receipts("outbound.per_day = 500"), Ok(Receipts::Always));
    assert_eq!(receipts("outbound.receipts = 'auto'"), Ok(Receipts::Auto));
    assert!(receipts("outbound.receipts = 'off'").unwrap_err().contains("`outbound.receipts`"));
}

#[test]
fn an_engine_needs_only_a_command_and_a_protocol() {
    let config = parse(&format!("{LEAST}[engines.gnugo]\ncommand = 'bin/gnugo --mode gtp'\nprotocol = 'GTP'")).unwrap();
    let [engine] = &config.engines[..] else { panic!("not one engine") };
    assert_eq!(engine.program.path, Path::new("/etc/turnpost/bin/gnugo"));
    assert_eq!(engine.program.arguments, ["--mode", "gtp"]);
    assert_eq!(engine.games().map(|kind| kind.about.name).collect::<Vec<_>>(), ["go"]);
}

#[test]
fn the_engines_of_the_manual_load() {
    let examples = include_str!("../../docs/engines.md").split("```").filter_map(|part| part.strip_prefix("toml"));
    assert_eq!(parse(&format!("{LEAST}{}", examples.collect::<String>())).unwrap().engines.len(), 6);
}

#[test]
fn a_mistake_in_an_engine_names_it() {
    let sound = "[engines.fish]\ncommand = 'fish'\nprotocol = 'uci'\n";
    for (lines, words) in [
        ("[engines]\ncommand = 'fish'".into(), "`engines.command` must stand under an engine's name"),
        ("[engines.fish]\nprotocol = 'uci'".into(), "`engines.fish.command` is missing; under [engines.fish], add"),
        (sound.replace("'fish'", "[]"), "`engines.fish.command` must be text in quotes or a [list]"),
        (sound.replace(".fish", ".bot3"), "[engines.bot3] needs another name"),
        (sound.replace(".fish", ".chess"), "[engines.chess] needs another name"),
        (format!("{sound}games = ['go']"), "`engines.fish.games` may name only the games of its protocol: chess,"),
        (format!("{sound}time = '1h'"), "`engines.fish.time` must be a number with ms or s"),
        (format!("{sound}refuses = '-size'"), "a list of options of its games"),
        (format!("{sound}options.Hash = \"1\\nquit\""), "single lines of text"),
        (format!("{sound}tme = '1s'"), "did you mean `time`?"),
    ] {
        let mistake = parse(&format!("{LEAST}{lines}")).unwrap_err();
        assert!(mistake.contains(words), "{mistake}");
    }
}
