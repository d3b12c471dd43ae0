use super::*;

fn lines(text: &str) -> String {
    text.replace('<', "&lt;").replace('\n', "<br>")
}

/// Our HTML part as a client quotes it, with `attributes` on its outermost element.
fn ours(attributes: &str) -> String {
    let link =
        |mv| format!("<tr><td><a href='mailto:games+{KEY}@example.org?subject=Re&amp;body={mv}'>{mv}</a></td></tr>");
    let (headline, footer) = (SENT.lines().next().unwrap(), lines(SENT.split_once("-- \n").unwrap().1));
    let links = ["g6", "f7", "g7e5"].map(link).concat();
    format!("<div {attributes}><h1>{headline}</h1><img src='cid:board'><table>{links}</table><p>{footer}</p></div>")
}

/// How each client wraps `{old}`.
const CLIENTS: &[&str] = &[
    // Gmail
    "<div class='gmail_quote gmail_quote_container'><div class=gmail_attr>{wrote}</div><blockquote class=gmail_quote>{old}</blockquote></div>",
    // Apple Mail
    "<br id=lineBreakAtBeginningOfSignature><div>Sent from my iPhone</div><div><blockquote type=cite>{wrote}</blockquote></div><blockquote type=cite>\u{feff}{old}</blockquote>",
    // Outlook on the desktop, on the web, and on a phone
    "<div style='border:none;border-top:solid #E1E1E1 1.0pt'><p class=MsoNormal>{headers}<o:p></o:p></p></div>{old}",
    "<div id=Signature><p>Bob, room</p><p>g6</p></div><div id=appendonsend></div><hr><div id=divRplyFwdMsg>{headers}</div>{old}",
    "<div id=ms-outlook-mobile-signature>Get <a href='https://example.com'>Outlook for iOS</a></div><div id=mail-editor-reference-message-container>{headers}{old}</div>",
    // Thunderbird
    "<div class=moz-cite-prefix>{wrote}</div><blockquote type=cite>{old}</blockquote><pre class=moz-signature>-- \ng6</pre>",
    // Yahoo
    "<div id=yahoo_quoted_1 class=ydp9yahoo_quoted><div>{wrote}</div>{old}</div>",
    // Samsung
    "<div id=composer_signature>Von meinem Galaxy gesendet</div><div>-------- Ursprüngliche Nachricht --------</div><div>{headers}</div>{old}",
    // Proton
    "<div class=protonmail_signature_block>g6</div><div class=protonmail_quote>{wrote}<blockquote>{old}</blockquote></div>",
    // GMX
    "<div name=quote><div>{headers}</div><div name=quoted-content>{old}</div></div>",
    // Zimbra
    "<hr id=zwchr><div>{headers}</div>{old}",
    // Zoho
    "<div class=zmail_extra><div>---- {wrote} ---</div><blockquote>{old}</blockquote></div>",
    // Roundcube
    "<p id=reply-intro>{wrote}</p><blockquote type=cite>{old}</blockquote>",
    // QQ Mail
    "<div>------------------&nbsp;原始邮件&nbsp;------------------</div><div>{headers}</div>{old}",
    // Notes
    "<table><tr><td>From:</td><td>games@example.org</td></tr><tr><td>Date:</td><td>25/12/2026 09:15</td></tr></table>{old}",
    // Spark, Windows Mail, and a signature from Outlook on the desktop
    "<div name=messageSignatureSection>g6</div><div name=messageReplySection>{wrote}<blockquote>{old}</blockquote></div>",
    "<div data-signatureblock=true>g6</div><div>{headers}</div>{old}",
    "<p><span style='mso-bookmark:_MailAutoSig'>g6</span></p><p>{headers}</p>{old}",
    // No heading and no mark
    "{old}",
];

fn quotes() -> impl Iterator<Item = String> {
    let olds = [ours("id=x_turnpost"), ours("class=m_123turnpost"), ours(""), format!("<div>{}</div>", lines(SENT))];
    let clients = CLIENTS
        .iter()
        .map(|client| client.replace("{wrote}", &lines(ATTRIBUTION)).replace("{headers}", &lines(HEADER_BLOCK)));
    clients.flat_map(move |client| olds.clone().map(|old| client.replace("{old}", &old)))
}

#[test]
fn only_what_stands_above_the_quote_is_fresh() {
    check(fresh_html, quotes().map(|quote| (format!("<div>f6</div><div>Your <b>go</b></div>{quote}"), "f6\nYour go")));
}

#[test]
fn a_quote_alone_holds_nothing_sure_and_none_of_our_links() {
    for quote in quotes() {
        let text = fresh_html(&quote);
        assert!(text.lines().all(|line| line.is_empty() || line.starts_with('?')), "{text:?} from {quote}");
        assert!(!text.contains("f7"), "{text:?} from {quote}");
    }
}

#[test]
fn an_answer_may_stand_below_or_between_blockquotes() {
    let (wrote, old) = (lines(ATTRIBUTION), ours("class=turnpost"));
    let headline = SENT.lines().next().unwrap();
    check(
        fresh_html,
        [
            (format!("<div>{wrote}</div><blockquote>{old}</blockquote>f6"), "f6"),
            (format!("<div class=moz-cite-prefix>f6<br><br>{wrote}</div><blockquote>{old}</blockquote>"), "f6"),
            (
                format!(
                    "<div class=gmail_quote><blockquote>{headline}</blockquote><div>f6</div><blockquote>{old}</blockquote></div>"
                ),
                "f6",
            ),
            (format!("<div>{}</div>{}", lines(HEADER_BLOCK), old.replace("<img", "<p>f6</p><img")), "?f6"),
        ],
    );
}

#[test]
fn text_is_read_as_it_shows() {
    check(
        fresh_html,
        [
            ("<html><head><title>g6</title><style>p {}</style></head><body>f<span>6</span><!-- g6 --></body>", "f6"),
            ("<div style='DISPLAY: none'>g6</div><script>g6</script><p hidden>g6</p><p>f6&nbsp;</p>", "f6"),
            ("<div><s>g6</s></div><div>f6</div>", "f6"),
            ("anything\nbut\nf6", "anything but f6"),
            ("<pre>f6\n&gt; g6</pre>", "f6"),
            ("f6<div><br></div><div>1 &lt; 2 &amp; so on</div>", "f6\n\n1 < 2 & so on"),
            ("<blockquote style='margin:0 0 0 40px;border:none;padding:0px'>f6</blockquote>", "f6"),
            ("<div id=AppleMailSignature>f6</div><div id=AppleMailSignature>Sent from my iPhone</div>", "f6"),
            ("<div class=gmail_signature>f6</div>", "?f6"),
            ("challenge <a href='mailto:carol@example.com'>carol@example.com</a>", "challenge carol@example.com"),
        ],
    );
}

#[test]
fn the_plain_form_is_a_second_opinion() {
    let both = |forms: &str| {
        let (plain, html) = forms.split_once('|').unwrap();
        fresh(&multipart("alternative", &[part("text/plain", plain), part("text/html", html)]))
    };
    check(
        both,
        [
            ("f6\ng6|f6<div class=gmail_signature>g6</div>", "f6"),
            ("f6Nice one|<div>f6</div><div>Nice one</div>", "f6\nNice one"),
            ("|f6", "f6"),
            ("f6|<p></p>", "f6"),
            ("b2|f6", "f6\nb2"),
            ("g6|<blockquote>g6</blockquote>", "?g6"),
            ("f6\n> g6|f6<div class=unheard-of>g6</div>", "f6\n?g6"),
        ],
    );
}
