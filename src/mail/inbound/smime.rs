//! The mail inside an opaque S/MIME signature (RFC 5652 §5). The signature is no proof here, and is not checked.

use bcder::{
    ConstOid, Mode, OctetString, Oid, Tag,
    decode::{Constructed, DecodeError, Source},
};

/// 1.2.840.113549.1.7.2
const SIGNED_DATA: ConstOid = Oid(&[42, 134, 72, 134, 247, 13, 1, 7, 2]);

/// `None` for anything else, such as encrypted mail.
pub fn signed_content(ber: &[u8]) -> Option<Vec<u8>> {
    let mut content = None;
    // The certificates and signatures after the content are left unread, so this ends in an error that does not matter.
    _ = Mode::Ber.decode(ber, |whole| {
        whole.take_sequence(|info| {
            SIGNED_DATA.skip_if(info)?;
            info.take_constructed_if(Tag::CTX_0, |wrapper| wrapper.take_sequence(|signed| read(signed, &mut content)))
        })
    });
    Some(content?.to_bytes().to_vec()).filter(|bytes| !bytes.is_empty())
}

fn read<S: Source>(
    signed: &mut Constructed<S>,
    content: &mut Option<OctetString>,
) -> Result<(), DecodeError<S::Error>> {
    let (_version, _digests) = (signed.skip_one()?, signed.skip_one()?);
    signed.take_sequence(|encapsulated| {
        Oid::skip_in(encapsulated)?;
        encapsulated.take_constructed_if(Tag::CTX_0, |wrapper| {
            *content = Some(OctetString::take_from(wrapper)?);
            Ok(())
        })
    })
}
