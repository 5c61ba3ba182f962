//! A JSON object that keeps its fields in order and its numbers exact.
//!
//! `serde_json::Value` does so only with features that would change it for every crate in a build.

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// Builds an [`Object`], as in `object! {"x": 1, "y": 2.5}`, from any values that serde can write.
macro_rules! object {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::automation::json::Object::default()$(.with($name, $value))*
    };
}
pub(crate) use object;

/// A JSON object. It holds the text between its braces, or why a value could not be written.
pub(crate) struct Object(serde_json::Result<String>);

impl Default for Object {
    fn default() -> Self {
        Self(Ok(String::new()))
    }
}

impl Object {
    /// Starts an object with the fields of a struct.
    pub fn of(fields: impl Serialize) -> Self {
        let braced = serde_json::to_string(&fields);
        Self(braced.map(|text| text[1..text.len() - 1].to_owned()))
    }

    pub fn with(self, name: &'static str, value: impl Serialize) -> Self {
        Self(self.0.and_then(|fields| {
            let comma = if fields.is_empty() { "" } else { "," };
            let value = serde_json::to_string(&value)?;
            Ok(format!("{fields}{comma}\"{name}\":{value}"))
        }))
    }

    /// Leaves the field out if there is no value.
    pub fn with_some(self, name: &'static str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = self.0.as_ref().map_err(S::Error::custom)?;
        let raw = RawValue::from_string(format!("{{{fields}}}"));
        raw.map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// Writes a number with all its digits, even if a float could not hold them.
pub(crate) fn decimal(number: impl ToString) -> Option<impl Serialize> {
    RawValue::from_string(number.to_string()).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn fields_keep_their_order_and_numbers_their_digits() {
        let far = super::decimal("4000000000000000001.25");
        let object = object! {"z": 0.45_f32, "a": object! {"big": 1_u128 << 70, "far": far}};
        assert_eq!(
            serde_json::to_string(&object).unwrap(),
            r#"{"z":0.45,"a":{"big":1180591620717411303424,"far":4000000000000000001.25}}"#
        );
    }
}
