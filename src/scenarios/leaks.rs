//! Two games that differ only in what Bob may not know give him, a watcher and the public the very same letters and
//! pages, in every game that has secrets.

use chrono::TimeDelta;
use rand::{SeedableRng, rngs::StdRng};

use super::{
    harness::{Letter, TestClub, address},
    play::link,
};
use crate::{
    domain::board::Board,
    games::{
        self,
        twins::{Twins, story},
    },
    rules::{Game, Seat},
};

const BOB: Seat = Seat(1);

/// What came out, under the name of the path that it took.
type Outputs = Vec<(String, String)>;

impl TestClub {
    /// Gives board 101 a past, before the table can deal for itself.
    pub async fn store_past(&self, game: Game) {
        let mut db = self.server.store.write().await.unwrap();
        let id = db.board_numbered(game.kind(), 101).await.unwrap().unwrap();
        let board = db.board(id).await.unwrap();
        let times = vec![board.table.clock.times_left().to_vec(); game.log().len()];
        let mut board = Board::loaded(id, board.number, board.version, game, board.players, board.table, times);
        board.stored_actions = 0;
        db.save_board(&mut board, self.server.now()).await.unwrap();
        db.commit().await.unwrap();
    }

    /// Takes the letters to one person, of which there must be some.
    fn note_letters(&mut self, name: &str, path: &str, outputs: &mut Outputs) -> Letter {
        let mut letters: Vec<_> = self.unread.extract_if(.., |letter| letter.to == address(name)).collect();
        for Letter { subject, text, html, files, raw, .. } in &letters {
            let facts: Vec<_> = raw.lines().filter(|line| line.starts_with("X-Turnpost-")).collect();
            outputs.extend([
                (format!("{path}: headers"), format!("{subject} {facts:?}")),
                (format!("{path}: text"), text.clone()),
                (format!("{path}: HTML"), format!("{html:?}")),
                (format!("{path}: files"), format!("{files:?}")),
            ]);
        }
        letters.pop().unwrap_or_else(|| panic!("no letter for {path}"))
    }
}

/// Stores all of a game but Alice's last move, which she mails. Then everyone else asks for all that can be asked.
async fn outputs(game: &Game) -> Outputs {
    let (name, mut club, mut outputs) = (game.kind().about.name, TestClub::with_website().await, Outputs::new());
    let (_, invitation) = club.invite(name, "yes").await;
    let confirm = club.ask("dave", &format!("{name} subscribe 101"), "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    club.store_past(game.rewound(game.log().len() - 1)).await;
    club.reply(&invitation, "accept").await;
    club.mail("alice", &format!("{name} show 101")).await;
    let shown = club.note_letters("alice", "her own board", &mut Outputs::new());
    club.reply(&shown, game.last_move().unwrap()).await;
    club.take("alice", "receipt").shows("Plies", &game.plies().to_string());
    // A move that is only sealed is no news to a watcher, so he asks too.
    club.mail("dave", &format!("{name} show 101")).await;
    club.note_letters("dave", "watcher", &mut outputs);
    let turn = club.note_letters("bob", "turn", &mut outputs).shows("To-Move", "bob");

    let seen = game.observe(BOB);
    let (play, tap) = (link(&turn), seen.routes()[0].1[0].id());
    let public = ["", "?turned=true&ply=1", "/position?ply=1", "/record", "/board.svg", "/board.png?turned=true"];
    let mut pages = Vec::from(public.map(|page| (format!("page {page}"), format!("/{name}/101{page}"))));
    pages.extend([("JSON".into(), format!("/api/{name}/101")), ("lobby".into(), format!("/{name}"))]);
    pages.extend([("play".into(), play.clone()), ("touch".into(), format!("{play}?tap={tap}"))]);
    for (path, url) in pages {
        let page = club.get(&url).await;
        assert_eq!(page.status, 200, "{url}");
        outputs.push((path, format!("{} {}", page.header("etag"), page.text)));
    }
    outputs.push(("refused touch".into(), club.post(&play, &[("move", "swap")]).await.text));

    for (path, typed) in [
        ("moves", "moves"),
        ("past", "show #1"),
        ("export", "export"),
        ("review", &format!("{name} review 101")),
        ("games", "games"),
        ("refusal", "swap"),
        ("preview", &format!("preview {}", seen.legal_moves()[0])),
        ("spoken", "set style spoken\nset digest daily\nshow"),
    ] {
        club.reply(&turn, typed).await;
        club.note_letters("bob", path, &mut outputs);
    }
    club.wait(TimeDelta::days(1)).await;
    club.note_letters("bob", "digest", &mut outputs);
    club.mail("dave", &format!("{name} export 101")).await;
    club.note_letters("dave", "watcher's export", &mut outputs);
    outputs
}

async fn differences([one, other]: &[Game; 2]) -> Vec<String> {
    let (one, other) = (Box::pin(outputs(one)).await, Box::pin(outputs(other)).await);
    assert_eq!(one.len(), other.len(), "the number of letters");
    one.into_iter().zip(other).filter(|(one, other)| one != other).map(|((path, _), _)| path).collect()
}

#[tokio::test]
async fn no_letter_or_page_tells_twins_apart() {
    let mut leaks = Vec::new();
    for kind in games::testing::under_test().into_iter().filter(|kind| !kind.about.is_open()) {
        let twins = [12, 4].into_iter().find_map(|steps| Twins::find(kind, BOB, steps)).unwrap();
        leaks.extend(differences(&twins.games).await.iter().map(|path| format!("{} {path}", kind.about.name)));
    }
    assert_eq!(leaks, [""; 0]);
}

#[tokio::test]
async fn every_path_would_show_a_difference() {
    let kind = games::find("seabattle").unwrap();
    let game = |seed| story(kind, BOB, 5, &mut StdRng::seed_from_u64(seed)).unwrap().pop().unwrap();
    let found = differences(&[game(1), game(2)]).await;
    let paths = "turn: headers|turn: text|turn: HTML|turn: files|watcher: text|moves: text|refusal: text|spoken: text|\
        digest: text|export: files|watcher's export: files|page |page /board.png?turned=true|JSON|play|touch";
    for path in paths.split('|') {
        assert!(found.iter().any(|each| each == path), "{path} is not among {found:?}");
    }
}
