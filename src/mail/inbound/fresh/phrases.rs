//! What has no shape to go by: phone signatures, warning banners, legal footers and sign-offs.
//!
//! Each list is a text with `|` between its entries, in lower case unless it says otherwise.

const WROTE: &str = "wrote|writes|quoting|zitat von|\
    schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|skrifaði|kirjoitti|kirjutas|\
    napisał|pisze|napsal|napísal|napisa|írta|a scris|escriure|yazdı|menulis|đã viết|έγραψε|написа|пишет|כתב|كتب|نوشت|\
    लिखा|เขียน|写道|寫道|書きました|작성";

/// The title of a quote, where it has lost its dashes.
const ORIGINAL: &str = "original message|forwarded message|reply separator|ursprüngliche nachricht|message d'origine|\
    mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht";
/// How a heading opens, as written. Only needed where it was glued to the answer.
const HEADING_OPENINGS: &str = "On |Am |Le |El |Em |Op |Den |Il giorno |From:|Von:|De :|De:|Van:|Da:|Fra:|Från:|От:";

/// Words that people use to introduce their own text, and that no heading has.
const PERSONAL: &str = "i|i'm|i've|me|my|we|our|you|your|here|ps|p.s|btw|question|note|news|idea|plan|conditional|\
    conditionals|ich|mein|meine|dir|je|mon|ma|mes|yo|mi|mis";

const DEVICES: &str = "iphone|ipad|android|galaxy|samsung|huawei|xiaomi|redmi|oneplus|xperia|motorola|nokia|\
    blackberry|outlook|yahoo|gmail|proton|gmx|web.de|mail.ru|yandex|яндекс|zoho|k-9|thunderbird|fairemail|bluemail|\
    typeapp|aquamail|mailspring|mailbird|em client|fastmail|华为|갤럭시";
/// These are everyday words too, so they count only beside a verb of sending.
const VAGUE_DEVICES: &str = "honor|pixel|windows|aol|tuta|spark|superhuman|hey|phone|tablet|mobil|móvil|celular|\
    cellulare|telefon|handy|mail|posta|correo|courrier|почт|手机|手機|邮箱";

/// How a phone signature opens, as written.
const SENT_OPENINGS: &str = "Sent from|Sent with|Sent via|Sent using|Get Outlook|Get BlueMail|Get TypeApp|Envoyé d|\
    Envoyé à partir|Envoyé avec|Obtenir Outlook|Télécharger Outlook|Von meinem|Gesendet von|Gesendet mit|\
    Diese Nachricht wurde|Enviado d|Enviado con|Obtener Outlook|Obter o Outlook|Inviato d|Ottieni Outlook|\
    Verstuurd v|Verzonden v|Verzonden met|Skickat från|Hämta Outlook|Sendt fra|Hent Outlook|Lähetetty|Wysłane z|\
    Odesláno z|Trimis d|Dikirim dari|Được gửi từ|Отправлено |Надіслано з|Στάλθηκε από|נשלח מ|\
    أُرسلت من|ส่งจาก|发自|從我的|从我的|获取 Outlook";
/// Its verb, in languages that put it last.
const SENT_ENDINGS: &str = "gesendet|herunterladen|downloaden|gönderildi|küldve|から送信|を取得|보냄|भेजा गया";
/// These need no known device after them.
const SENT_FROM_MY: &str = "sent from my |envoyé de mon |envoyé depuis mon |enviado desde mi |enviado do meu |\
    inviato dal mio |verstuurd vanaf mijn |verzonden vanaf mijn |skickat från min |sendt fra min |发自我的";

const FROM_OUTSIDE: &str = "extern|outside|außerhalb|ausserhalb|extérieur|fuera de|fora d|estern|buiten|utanför|\
    ekstern|ulkopuol|spoza|zewnętrz|внешн|外部|社外|외부|often get email";
const WARNINGS: &str = "caution|warning|attention|achtung|vorsicht|atención|precaución|cuidado|attenzione|let op|\
    varning|uwaga|внимание|注意|警告|주의|organi|originated|sender|absender|expéditeur|remitente|mittente|afzender|\
    attachment|anhänge|pièces jointes|adjuntos|click|klick|cliquez|phishing|external email|external mail|\
    this email|this message|email from|learn why|メール|邮件|письмо";

const LEGAL: &str = "confidenti|confidenci|privileged|intended recipient|intended only|intended solely|addressee|in error|\
    prohibited|unauthori|notify the sender|disclaimer|vertraulich|irrtümlich|adressat|nicht gestattet|destinatai|\
    par erreur|destinatari|por error|riservat|vertrouwelijk|geadresseerde|конфиденциальн|адресат";
const FOOTERS: &str = "this email has been checked for viruses|this message has been scanned|virus-free.|virenfrei.|\
    you received this message because|to unsubscribe from this|please consider the environment";

const COMPANY_DETAILS: &str = "registered in england|registered in scotland|registered office|company number|company no|\
    vat number|vat no|amtsgericht|handelsregister|geschäftsführ|ust-id|sitz der gesellschaft|capital social|siret";
const CLASSIFICATIONS: &str =
    "classification:|classified as |sensitivity:|data classification:|information classification:";

const SIGN_OFFS: &str = "regards|best regards|kind regards|warm regards|best wishes|best|sincerely|yours sincerely|\
    yours|cheers|mit freundlichen grüßen|freundliche grüße|viele grüße|beste grüße|mfg|cordialement|\
    bien cordialement|saludos|un saludo|atentamente|atenciosamente|cordiali saluti|met vriendelijke groet|\
    med vänliga hälsningar|med venlig hilsen|med vennlig hilsen|ystävällisin terveisin|pozdrawiam|s pozdravem|\
    с уважением";

fn entries(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split('|')
}

fn count(list: &'static str, shape: &str) -> usize {
    entries(list).filter(|entry| shape.contains(entry)).count()
}

fn first_of(list: &'static str, text: &str) -> Option<usize> {
    entries(list).filter_map(|entry| text.find(entry)).min()
}

pub fn says_wrote(shape: &str) -> bool {
    count(WROTE, shape) > 0
}

pub fn says_original(shape: &str) -> bool {
    count(ORIGINAL, shape) > 0
}

pub fn is_personal(shape: &str) -> bool {
    let mut words = shape.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words.any(|word| entries(PERSONAL).any(|entry| entry == word))
}

/// Where a heading may start inside a line, in bytes.
pub fn heading_opening_in(text: &str) -> Option<usize> {
    first_of(HEADING_OPENINGS, text)
}

/// Perhaps a phone signature in a language that we have no verb for.
pub fn names_a_device(shape: &str) -> bool {
    let words: Vec<_> = shape.split(' ').take(8).collect();
    let is_device = |word: Option<&&str>| word.is_some_and(|word| count(DEVICES, word) > 0);
    let is_named = is_device(words.last()) || words.len() <= 3 && is_device(words.first());
    is_named && words.len() <= 7 && !shape.contains(['!', '?', ','])
}

fn is_short(shape: &str) -> bool {
    shape.len() <= 300 && shape.split(' ').count() <= 16
}

/// `Sent from my iPhone` and its kin.
pub fn is_device_line(shape: &str) -> bool {
    let words = shape.split('<').next().unwrap_or(shape).trim_matches(|c: char| c.is_ascii_punctuation() || c == ' ');
    let says_sent = || {
        entries(SENT_OPENINGS).any(|opening| words.starts_with(&opening.to_lowercase()))
            || entries(SENT_ENDINGS).any(|ending| words.ends_with(ending))
    };
    let has_device = || count(DEVICES, shape) + count(VAGUE_DEVICES, shape) > 0;
    is_short(shape) && (entries(SENT_FROM_MY).any(|opening| words.starts_with(opening)) || has_device() && says_sent())
}

/// Where a phone signature may start inside a line, in bytes.
pub fn sent_opening_in(text: &str) -> Option<usize> {
    first_of(SENT_OPENINGS, text)
}

/// A company's warning about mail from outside.
pub fn is_banner(shape: &str) -> bool {
    count(FROM_OUTSIDE, shape) > 0 && count(WARNINGS, shape) >= if shape.split(' ').count() <= 4 { 1 } else { 2 }
}

/// The second sentence of a banner.
pub fn is_warning(shape: &str) -> bool {
    count(WARNINGS, shape) > 0
}

/// The label that an office puts on all its mail.
pub fn is_classification(shape: &str) -> bool {
    is_short(shape) && entries(CLASSIFICATIONS).any(|opening| shape.starts_with(opening))
}

/// A legal notice, a company's details or a virus scanner's advertisement. `paragraph` starts with the row in question.
pub fn is_footer<'a>(row: &str, paragraph: impl Iterator<Item = &'a str>) -> bool {
    entries(FOOTERS).any(|opening| row.starts_with(opening))
        || count(COMPANY_DETAILS, row) > 0 && (row.contains(char::is_numeric) || row.contains(':'))
        || count(LEGAL, row) > 0 && count(LEGAL, &paragraph.collect::<Vec<_>>().join(" ")) >= 2
}

pub fn is_sign_off(shape: &str) -> bool {
    let words = shape.trim_end_matches([',', '.', '!']);
    entries(SIGN_OFFS).any(|entry| entry == words)
}
