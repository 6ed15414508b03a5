//! The character encodings that Node's API names.

use base64::{
    Engine,
    alphabet::STANDARD as ALPHABET,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig, general_purpose},
};
use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue};

use crate::{
    api::{errors, kind::Kind},
    engine::{js, refuse},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Hex,
    Base64,
    Base64Url,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        Some(match &*name.to_lowercase() {
            "utf8" | "utf-8" => Self::Utf8,
            "utf16le" | "utf-16le" | "ucs2" | "ucs-2" => Self::Utf16,
            "latin1" | "binary" => Self::Latin1,
            "ascii" => Self::Ascii,
            "hex" => Self::Hex,
            "base64" => Self::Base64,
            "base64url" => Self::Base64Url,
            _ => return None,
        })
    }

    /// Reads an argument, which is UTF-8 when it is left out.
    pub fn from_argument(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        if value.is_undefined() {
            return Ok(Self::Utf8);
        }
        if !(value.is_string() && value.to_boolean()) {
            return Err(refuse("an encoding that is not a name", context));
        }
        let name = js::text(value, context)?;
        Self::named(&name).ok_or_else(|| {
            errors::throw(
                JsNativeError::typ(),
                "ERR_UNKNOWN_ENCODING",
                &format!("Unknown encoding: {name}"),
                context,
            )
        })
    }

    pub fn decode(self, bytes: &[u8]) -> JsValue {
        let from_units = |units: Vec<u16>| JsString::from(&units[..]).into();
        match self {
            Self::Utf8 => js::string(&String::from_utf8_lossy(bytes)),
            Self::Utf16 => {
                from_units(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
            }
            Self::Latin1 => from_units(bytes.iter().copied().map(u16::from).collect()),
            Self::Ascii => from_units(bytes.iter().map(|byte| u16::from(byte & 0x7f)).collect()),
            Self::Hex => js::string(&hex::encode(bytes)),
            Self::Base64 => js::string(&general_purpose::STANDARD.encode(bytes)),
            Self::Base64Url => js::string(&general_purpose::URL_SAFE_NO_PAD.encode(bytes)),
        }
    }

    pub fn encode(self, text: &JsString, context: &Context) -> JsResult<Vec<u8>> {
        const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let bytes = match self {
            Self::Utf8 => Some(text.to_std_string_lossy().into_bytes()),
            Self::Utf16 => Some(text.iter().flat_map(u16::to_le_bytes).collect()),
            Self::Latin1 | Self::Ascii => Some(text.iter().map(|unit| unit as u8).collect()),
            Self::Hex => hex::decode(text.to_std_string_lossy()).ok(),
            Self::Base64 | Self::Base64Url => {
                let text = text.to_std_string_lossy().replace('-', "+").replace('_', "/");
                GeneralPurpose::new(&ALPHABET, LENIENT)
                    .decode(text.replace([' ', '\r', '\n'], ""))
                    .ok()
            }
        };
        bytes.ok_or_else(|| refuse("decoding malformed hexadecimal or base64", context))
    }
}

/// The bytes of a string in the named encoding, or those of a view. `None` for anything else.
pub fn bytes_of(
    data: &JsValue,
    encoding: &JsValue,
    context: &mut Context,
) -> JsResult<Option<Vec<u8>>> {
    match data.as_string() {
        Some(text) => Encoding::from_argument(encoding, context)?.encode(&text, context).map(Some),
        None => super::bytes::of(data, context),
    }
}

/// The bytes of the argument called `name`, which is something to write: a string or a view.
pub fn data(
    name: &str,
    value: &JsValue,
    encoding: &JsValue,
    context: &mut Context,
) -> JsResult<Vec<u8>> {
    let is_view = Kind::of_value(value, context) != Some(Kind::ArrayBuffer);
    bytes_of(value, encoding, context)?.filter(|_| is_view).ok_or_else(|| {
        let expected = "of type string or an instance of Buffer, TypedArray, or DataView";
        errors::invalid_type(name, expected, value, context)
    })
}
