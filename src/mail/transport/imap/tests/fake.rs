//! A small IMAP server with the faults of real ones.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use crate::mail::transport::testing::{Identity, Line};

pub struct Mail {
    pub text: String,
    pub date: &'static str,
    pub is_seen: bool,
    pub is_deleted: bool,
    /// What a fetch of its text brings about instead: `refuse`, `nil` or `close`.
    pub flaw: Option<&'static str>,
}

pub struct Folder {
    pub mark: &'static str,
    pub validity: u32,
    pub last: u32,
    pub mails: BTreeMap<u32, Mail>,
}

#[derive(Default)]
pub struct Fake {
    /// Capabilities, and `UIDNEXT` if it tells that.
    pub offers: &'static str,
    pub folders: BTreeMap<&'static str, Folder>,
    /// Each is used once: the start of a command, and the answer to it, or `close` or `hang`. `$` is the tag.
    pub script: Vec<(&'static str, &'static str)>,
    pub identity: Option<Identity>,
    pub starts_encrypted: bool,
    pub heard: Vec<String>,
}

pub type Shared = Arc<Mutex<Fake>>;

impl Fake {
    pub fn folder(&mut self, name: &'static str) -> &mut Folder {
        self.folders.entry(name).or_insert(Folder { mark: "", validity: 1, last: 0, mails: BTreeMap::new() })
    }

    fn answer(&mut self, command: &str, selected: &mut &'static str) -> String {
        self.heard.push(command.into());
        if let Some(index) = self.script.iter().position(|(start, _)| command.starts_with(start)) {
            return self.script.remove(index).1.into();
        }
        let words: Vec<_> = command.split(' ').collect();
        let offers = self.offers;
        let data = match words[..] {
            ["greet"] => return "* OK ready".into(),
            ["IDLE"] if offers.contains("IDLE") => return "+ idling".into(),
            ["AUTHENTICATE", _] => return "+ ".into(),
            ["CAPABILITY"] => format!("* CAPABILITY IMAP4rev1 {offers}\r\n").replace(" \r", "\r"),
            ["STARTTLS"] if self.identity.is_none() => return "$ BAD unknown".into(),
            ["LIST", ..] => self
                .folders
                .iter()
                .map(|(name, folder)| format!("* LIST ({}) \"/\" \"{name}\"\r\n", folder.mark))
                .collect(),
            ["SELECT", name] => {
                let Some((name, folder)) = self.folders.get_key_value(name.trim_matches('"')) else {
                    return "$ NO no such folder".into();
                };
                *selected = name;
                let next = format!("* OK [UIDNEXT {}] ok\r\n", folder.last + 1);
                format!(
                    "* OK [UIDVALIDITY {}] ok\r\n{}",
                    folder.validity,
                    if offers.contains("UIDNEXT") { &next } else { "" }
                )
            }
            ["UID", "MOVE", set, to] => {
                let mails = self.folder(selected).remove(set, |_| true);
                let to = self.folders.get_mut(to.trim_matches('"')).unwrap();
                let first = to.last + 1;
                for mail in mails {
                    to.add(&mail.text);
                }
                format!("* OK [COPYUID {} {set} {first}:{}] moved\r\n", to.validity, to.last)
            }
            ["UID", "EXPUNGE", _] if !offers.contains("UIDPLUS") => return "$ BAD unknown".into(),
            ["UID", "FETCH", set, ..] => return self.folder(selected).fetch(set, command),
            ["UID", ..] | ["EXPUNGE"] => self.folder(selected).answer(&words),
            _ => String::new(),
        };
        data + "$ OK done"
    }
}

impl Folder {
    pub fn add(&mut self, text: &str) -> &mut Mail {
        let date = " 2-Jan-2020 04:05:06 +0100";
        self.last += 1;
        self.mails.entry(self.last).or_insert(Mail {
            text: text.into(),
            date,
            is_seen: false,
            is_deleted: false,
            flaw: None,
        })
    }

    fn uids(&self, set: &str) -> Vec<u32> {
        let all = self.mails.keys().copied();
        match set.strip_suffix(":*").map(|first| first.parse::<u32>().unwrap()) {
            Some(first) => all.clone().filter(|&uid| uid >= first || Some(uid) == all.clone().max()).collect(),
            None => all.filter(|uid| set.split(',').any(|named| named == uid.to_string())).collect(),
        }
    }

    fn remove(&mut self, set: &str, is_due: impl Fn(&Mail) -> bool) -> Vec<Mail> {
        let uids = self.uids(set);
        self.mails.extract_if(.., |uid, mail| uids.contains(uid) && is_due(mail)).map(|(_, mail)| mail).collect()
    }

    fn answer(&mut self, words: &[&str]) -> String {
        let found =
            |uids: Vec<u32>| format!("* SEARCH{}\r\n", uids.iter().map(|uid| format!(" {uid}")).collect::<String>());
        match *words {
            ["UID", "SEARCH", "UID", set] => found(self.uids(set)),
            ["UID", "SEARCH", "SINCE", _] => found(self.uids("1:*")),
            ["UID", "SEARCH", "DELETED"] => {
                found(self.uids("1:*").into_iter().filter(|uid| self.mails[uid].is_deleted).collect())
            }
            ["UID", "STORE", set, change, flag] => {
                for uid in self.uids(set) {
                    let mail = self.mails.get_mut(&uid).unwrap();
                    *(if flag == "(\\Seen)" { &mut mail.is_seen } else { &mut mail.is_deleted }) =
                        change.starts_with('+');
                }
                String::new()
            }
            ["UID", "EXPUNGE", set] => "* 1 EXPUNGE\r\n".repeat(self.remove(set, |mail| mail.is_deleted).len()),
            ["EXPUNGE"] => self.answer(&["UID", "EXPUNGE", "1:*"]),
            _ => panic!("not expected: {words:?}"),
        }
    }

    fn fetch(&self, set: &str, command: &str) -> String {
        let (mut data, mut verdict) = (String::new(), "$ OK done");
        for uid in self.uids(set) {
            let Mail { text, date, flaw, .. } = &self.mails[&uid];
            let literal = |text: &str| format!("{{{}}}\r\n{text}", text.len());
            let items = match *flaw {
                _ if command.contains("RFC822.SIZE") => format!("RFC822.SIZE {} INTERNALDATE \"{date}\"", text.len()),
                Some("close") => return data + "close",
                Some("nil") => "BODY[] NIL".into(),
                Some(_) => {
                    verdict = "$ NO some could not be fetched";
                    continue;
                }
                None if command.contains("BODY.PEEK[]") => format!("BODY[] {}", literal(text)),
                None => format!("BODY[HEADER]<0> {}", literal(text.split_inclusive("\r\n\r\n").next().unwrap())),
            };
            data += &format!("* 1 FETCH ({items} UID {uid})\r\n* 1 FETCH (FLAGS (\\Recent))\r\n");
        }
        data + verdict
    }
}

pub async fn talk(fake: Shared, mut line: Line) -> Option<()> {
    let identity = fake.lock().unwrap().identity.clone();
    if fake.lock().unwrap().starts_encrypted {
        line = line.encrypt(identity.as_ref()?).await?;
    }
    let (mut tag, mut command, mut selected, mut announced) = (String::new(), "greet".to_owned(), "", None);
    loop {
        let answer = fake.lock().unwrap().answer(&command, &mut selected).replace('$', &tag);
        let news = fake.lock().unwrap().folders.get(selected).map(|folder| (selected, folder.last, folder.mails.len()));
        if let Some((.., count)) = news.filter(|_| news != announced) {
            announced = news;
            line.say(&format!("* {count} EXISTS")).await?;
        }
        match answer.strip_suffix("close") {
            Some("") => return None,
            Some(part) => return line.say(part.trim_end()).await,
            None if answer == "hang" => std::future::pending().await,
            None => line.say(&answer).await?,
        }
        if command == "STARTTLS" {
            line = line.encrypt(identity.as_ref()?).await?;
        }
        command = line.hear().await?;
        if !answer.starts_with('+') {
            (tag, command) = command.split_once(' ').map(|(tag, rest)| (tag.into(), rest.into()))?;
        }
    }
}
