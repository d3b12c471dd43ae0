//! A notice in words and pictures, as `letter.txt` and `letter.html` are given it.

use anyhow::{Context, Result};
use serde::Serialize;

use super::{
    Outgoing,
    chart::Plot,
    links::{Link, Links},
    markdown::{self, Words},
    move_links,
    pictures::{Illustration, InlinePicture},
    plain, position,
};
use crate::{
    domain::{
        competition::Report,
        help,
        notice::{NoticeKind, Section, View},
        player::Style,
        review::Chart,
    },
    games, render,
    text::{
        Language,
        phrase::{Phrase, say},
        width::paragraph,
    },
};

/// These keep a mail under 60 kB. The second is for the links and the encoded picture together.
const LINK_BYTES: usize = 10_000;
const LINK_AND_PICTURE_BYTES: usize = 46_000;

#[derive(Serialize)]
pub struct Page<'a> {
    pub subject: &'a str,
    language: &'static str,
    server: &'a str,
    event: NoticeKind,
    key: &'a str,
    about_a_board: bool,
    /// Only in style `rich`, as are all links and pictures.
    help_link: Option<Link>,
    stop_link: Option<String>,
    pub parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
pub struct Part<'a> {
    event: NoticeKind,
    news: Option<Words>,
    /// Whose turn it is, or how the game ended.
    status: Option<Words>,
    /// The two together, for the text part.
    opening: String,
    comments: Vec<Remark<'a>>,
    pub chart: Option<Plot>,
    pub board: Option<Drawing>,
    table: Option<Listing>,
    standings: Option<Ranking>,
    page: Option<Words>,
    /// What follows the page, for a reader of another language.
    english_page: Option<Words>,
    next: Vec<Words>,
    rules: Option<Words>,
    choices: Vec<Link>,
    /// The rows of a table, in HTML.
    pub moves: String,
}

#[derive(Serialize)]
struct Remark<'a> {
    from: Option<&'a str>,
    lines: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct Drawing {
    /// `Ataxx 101`, in a letter about several boards.
    caption: Option<String>,
    text: String,
    pub picture: Option<InlinePicture>,
    sides: Vec<Legend>,
    /// The lines of the score sheet.
    sheet: Vec<String>,
    /// The address of the board to tap. It is safe in an attribute.
    play: Option<String>,
}

#[derive(Serialize)]
struct Legend {
    handle: String,
    colour: String,
    css_colour: &'static str,
    score: String,
    to_move: bool,
}

#[derive(Serialize)]
struct Listing {
    text: String,
    /// The first is the heading.
    rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Ranking {
    text: String,
    /// Style `spoken` has none.
    layout: Option<render::Standings>,
}

impl<'a> Page<'a> {
    /// `pictured` are the sections whose boards get a picture.
    pub fn lay_out(letter: &Outgoing<'a>, subject: &'a str, links: Option<&Links>, pictured: &[usize]) -> Result<Self> {
        let (notice, language) = (letter.notice, letter.language());
        let setter = Setter { letter, links, language, is_about_one_board: notice.board().is_some() };
        let parts = notice.sections.iter().enumerate();
        let parts = parts.map(|(index, section)| setter.part(index, section, pictured.contains(&index)));
        Ok(Self {
            subject,
            language: language.code(),
            server: &letter.config.name,
            event: notice.event(),
            key: letter.key.expose(),
            about_a_board: setter.is_about_one_board,
            help_link: links.map(|links| links.saying(language.own_word("help"))),
            stop_link: links.map(Links::stop),
            parts: parts.collect::<Result<_>>()?,
        })
    }
}

struct Setter<'a, 'b> {
    letter: &'b Outgoing<'a>,
    links: Option<&'b Links>,
    language: Language,
    is_about_one_board: bool,
}

impl<'a> Setter<'a, '_> {
    /// Only the last board of a letter about one board gets links and guidance. That bounds the size.
    fn part(&self, index: usize, section: &'a Section, has_picture: bool) -> Result<Part<'a>> {
        let main = section.board.as_ref().filter(|_| self.is_about_one_board && has_picture);
        let language = self.language;
        let news = paragraph(&self.word_all(&section.news)?);
        let status = paragraph(&self.word_all(section.board.iter().flat_map(|view| &view.status))?);
        let next = self.word_all(main.iter().flat_map(|view| &view.guidance).chain(&section.next))?;
        let rows: Vec<Vec<_>> = self
            .word_all(&section.table)?
            .iter()
            .map(|row| row.split('|').map(|cell| cell.trim().to_owned()).collect())
            .collect();
        let (page, english_page) = section.page.as_ref().map(|topic| self.help(topic)).transpose()?.unzip();
        let rules = main
            .filter(|view| view.with_rules)
            .and_then(|view| games::find(&view.game))
            .map(|kind| help::brief(kind, language));
        let linked = |lines: &[String]| {
            self.links.iter().flat_map(|links| lines.iter().map(|line| links.saying(line))).collect()
        };
        let board = section.board.as_ref().map(|view| self.draw(index, view, has_picture)).transpose()?;
        let png_bytes = board.as_ref().and_then(|board| board.picture.as_ref()).map_or(0, |picture| picture.png.len());
        let link_bytes = LINK_AND_PICTURE_BYTES.saturating_sub(png_bytes * 4 / 3).min(LINK_BYTES);
        let moves = match (self.links, main, &section.board) {
            (Some(links), Some(view), _) => {
                move_links::rows(links, &move_links::within_budget(links, &view.moves, link_bytes))
            }
            // Among several boards, one link starts the long form, and the player adds the move.
            (Some(links), None, Some(view)) if !view.moves.is_empty() && !self.is_about_one_board => {
                move_links::rows(links, &[&format!("{} {} ", view.game, view.number)])
            }
            _ => String::new(),
        };
        Ok(Part {
            event: section.event,
            opening: plain::prose(paragraph(&[news.clone(), status.clone()]).trim(), language),
            news: Words::of(&news, language),
            status: Words::of(&status, language),
            comments: section
                .comments
                .iter()
                .map(|comment| Remark { from: comment.from.as_deref(), lines: comment.text.lines().collect() })
                .collect(),
            chart: section.chart.as_ref().map(|chart| self.plot(index, chart)).transpose()?,
            board,
            table: (!rows.is_empty()).then(|| Listing { text: plain::table(&rows), rows }),
            standings: section.standings.as_ref().map(|report| self.rank(report)).transpose()?,
            page,
            english_page: english_page.flatten(),
            next: next.iter().filter_map(|words| Words::of(words, language)).collect(),
            rules: rules.map(|rules| markdown::words(&rules, language)),
            choices: if main.is_some() || section.board.is_none() || section.event == NoticeKind::Confirm {
                linked(&section.choices.iter().map(|choice| language.own_word(choice).into()).collect::<Vec<_>>())
            } else {
                Vec::new()
            },
            moves,
        })
    }

    /// A page of help, and what of it is left in English.
    fn help(&self, topic: &str) -> Result<(Words, Option<Words>)> {
        let help::Translated { own, english } = help::page_in(topic, self.language).context("a help page has gone")?;
        let words = |markdown: &str| markdown::words(markdown, self.language);
        let Some(english) = english.filter(|_| !self.language.is_english()) else {
            return Ok((words(own.or(english).unwrap_or_default()), None));
        };
        let page = format!("{}\n\n{}", own.unwrap_or_default(), self.language.word(&say!(help_in_english))?);
        Ok((words(&page), Some(markdown::words(english, Language::english()))))
    }

    fn word_all<'p>(&self, phrases: impl IntoIterator<Item = &'p Phrase>) -> Result<Vec<String>> {
        phrases.into_iter().map(|phrase| self.language.word_for(phrase, self.letter.notice.handle.as_deref())).collect()
    }

    fn rank(&self, report: &Report) -> Result<Ranking> {
        let word = |phrase: &Phrase| self.language.word_for(phrase, self.letter.notice.handle.as_deref());
        if self.letter.notice.style == Style::Spoken {
            return Ok(Ranking {
                text: plain::prose(&render::Standings::spoken(report, &word)?, self.language),
                layout: None,
            });
        }
        let layout = render::Standings::new(report, &word)?;
        let text = format!("{}\n\n{}", layout.text(), plain::prose(&layout.text_notes, self.language));
        Ok(Ranking { text: text.trim_end().into(), layout: Some(layout) })
    }

    fn plot(&self, index: usize, chart: &Chart) -> Result<Plot> {
        let view = self.letter.notice.board().filter(|_| self.links.is_some());
        Plot::of(chart, self.letter, view.map(|view| self.cid("chart", index, view)))
    }

    /// Some clients cache a picture by its id, so each letter's differs. Only a review has several of one board.
    fn cid(&self, what: &str, index: usize, view: &View) -> String {
        let part = if self.letter.notice.is_review() { index.to_string() } else { String::new() };
        format!("{what}{part}.{}.{}@{}", view.id, self.letter.date.0, self.letter.config.address.domain())
    }

    fn illustrate(&self, view: &View) -> Result<Illustration> {
        let (notice, reader) = (self.letter.notice, self.letter.notice.handle.as_deref());
        if notice.is_review() && notice.boards().count() > 1 {
            return Illustration::new(view, self.language, reader, render::light_picture);
        }
        Illustration::shared(view, self.language, reader, self.letter.date)
    }

    fn draw(&self, index: usize, view: &View, has_picture: bool) -> Result<Drawing> {
        let (reader, is_spoken) = (self.letter.notice.handle.as_deref(), self.letter.notice.style == Style::Spoken);
        let language = self.language;
        let (captions, picture) = if has_picture && self.links.is_some() {
            let Illustration { captions, picture, description } = self.illustrate(view)?;
            let (render::Picture { png, width, height }, cid) = (picture, self.cid("board", index, view));
            let (alt, footnotes) =
                (position::alt_text(description, view, language, reader)?, render::footnotes(&captions));
            (captions, Some(InlinePicture { cid, alt, width, height, footnotes, png }))
        } else {
            (render::Captions::new(&view.diagram, |phrase| language.word_common(phrase))?, None)
        };
        let sides = view.diagram.panels.iter().zip(&captions.sides).zip(&view.handles_by_side);
        let sides = sides.map(|((panel, words), handle)| Legend {
            handle: handle.clone(),
            colour: words.colour.clone(),
            css_colour: render::css_colour(panel.colour),
            score: words.score.clone(),
            to_move: view.to_move.as_ref() == Some(handle) && !view.status.is_empty(),
        });
        Ok(Drawing {
            caption: (!self.is_about_one_board).then(|| format!("{} #{}", language.title(&view.title), view.number)),
            text: if is_spoken {
                plain::prose(&position::spoken(view, language, reader)?, language)
            } else {
                render::text(&view.diagram, &captions, &view.handles_by_side).trim_end().into()
            },
            picture,
            sheet: position::score_sheet(&view.sheet, !is_spoken, language)?,
            sides: sides.collect(),
            play: self.letter.play_url(view),
        })
    }
}
