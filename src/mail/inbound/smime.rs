//! The mail inside an opaque S/MIME signature (RFC 5652 §5). The signature is no proof here, and is not checked.

use bcder::{
    ConstOid, Mode, OctetString, Oid, Tag,
    decode::{Constructed, DecodeError, Source},
};

/// 1.2.840.113549.1.7.2
const SIGNED_DATA: ConstOid = Oid(&[42, 134, 72, 134, 247, 13, 1, 7, 2]);

/// `None` for anything else, such as encrypted mail.
pub fn signed_content(ber: &[u8]) -> Option<Vec<u8>> {
    let content = Mode::Ber.decode(ber, |whole| {
        whole.take_sequence(|info| {
            SIGNED_DATA.skip_if(info)?;
            info.take_constructed_if(Tag::CTX_0, |signed| signed.take_sequence(content_of))
        })
    });
    Some(content.ok()?.to_bytes().into())
}

fn content_of<S: Source>(signed: &mut Constructed<S>) -> Result<OctetString, DecodeError<S::Error>> {
    let _version = signed.take_u8()?;
    signed.take_set(skip_rest)?;
    let content = signed.take_sequence(|encapsulated| {
        Oid::skip_in(encapsulated)?;
        encapsulated.take_constructed_if(Tag::CTX_0, OctetString::take_from)
    })?;
    skip_rest(signed).map(|()| content)
}

/// bcder's own `skip_all` fails where the length is left open, as it is when a client signs a stream.
fn skip_rest<S: Source>(values: &mut Constructed<S>) -> Result<(), DecodeError<S::Error>> {
    while values.skip_opt(|_, _, _| Ok(()))?.is_some() {}
    Ok(())
}
