//! What an effect's JSON holds that neither we nor Modoki make use of, so that none of it goes in silence.

use serde_json::{Map, Value};

/// What a field must be for it to be read.
#[derive(Clone, Copy)]
enum Wanted {
    /// Or it is checked where it is read.
    Anything,
    Number,
    Positive,
    Flag,
    Text,
    OneOf(&'static [&'static str]),
    /// A number, or three.
    Vector,
    Points,
    Table(&'static [(&'static str, Wanted)]),
}

use Wanted::*;

const RANGE: Wanted = Table(&[("min", Number), ("max", Number)]);
const CURVE: Wanted = Table(&[("points", Anything), ("scale", Anything)]);
/// Any JSON file might have these.
const LABELS: [&str; 3] = ["version", "id", "name"];

#[rustfmt::skip]
const EFFECT: &[(&str, Wanted)] = &[
    ("version", Anything), ("id", Anything), ("name", Anything), ("space", OneOf(&["2d", "3d"])), ("duration", Positive),
    ("looping", Anything), ("prewarm", Anything), ("maxParticles", Anything), ("worldSpace", Anything),
    ("simulation", Anything), ("startLifetime", RANGE), ("startSpeed", RANGE), ("startSize", RANGE),
    ("startRotation", RANGE), ("rotationSpeed", RANGE), ("startColor", Anything), ("startOpacity", Anything),
    ("gravity", Vector), ("sizeOverLife", CURVE), ("opacityOverLife", CURVE), ("rotationOverLife", Anything),
    ("drag", Anything), ("forces", Anything), ("subEmitters", Anything),
    ("colorOverLife", Table(&[("colorStops", Anything), ("alphaStops", Anything)])),
    ("emission", Table(&[("rateOverTime", Anything), ("bursts", Anything), ("fillPool", Anything)])),
    ("noise", Table(&[("strength", Number), ("frequency", Anything), ("scrollSpeed", Anything)])),
    ("trail", Table(&[("enabled", Flag), ("segments", Anything)])),
    ("shape", Table(&[
        ("type", Anything), ("radius", Anything), ("radiusStart", Anything), ("radiusEnd", Anything),
        ("fromShell", Anything), ("angle", Anything), ("axis", Anything), ("length", Anything), ("size", Anything),
        ("sizeStart", Anything), ("sizeEnd", Anything), ("points", Points),
    ])),
    ("collision", Table(&[
        ("mode", Text), ("bounce", Anything), ("shape", Anything), ("invert", Anything), ("planeY", Anything),
        ("planeNormal", Anything), ("planePoint", Anything), ("center", Anything), ("radius", Anything),
        ("axis", Anything), ("width", Anything), ("height", Anything), ("depth", Anything),
    ])),
    ("render", Table(&[
        ("blend", Text), ("texture", Text), ("aspect", Number), ("anchor", Anything), ("offset", Anything),
        ("tilesX", Number), ("tilesY", Number), ("spriteMode", Anything), ("spriteCycles", Anything),
        ("spriteRandomStart", Anything), ("alignToVelocity", Flag), ("renderOrder", Anything),
        ("softParticles", Anything), ("mode", Text), ("meshPrimitive", Anything), ("meshLit", Anything),
    ])),
];

/// Modoki loads any object as its default effect, so the keys have to say whether that was meant.
pub(super) fn is_effect(fields: &Map<String, Value>) -> bool {
    let is_known = |key: &str| EFFECT.iter().any(|(known, _)| *known == key);
    let telling = fields.keys().filter(|key| is_known(key) && !LABELS.contains(&key.as_str())).count();
    let foreign =
        fields.iter().filter(|(key, value)| !is_known(key) || *key == "version" && !value.is_number()).count();
    foreign <= 2 * telling
}

/// Each unread value, in words that follow "Dropped:".
pub(super) fn list(fields: &Map<String, Value>) -> Vec<String> {
    let mut unread = Vec::new();
    visit(fields, EFFECT, "", &mut unread);
    unread
}

fn visit(fields: &Map<String, Value>, known: &[(&str, Wanted)], prefix: &str, unread: &mut Vec<String>) {
    let is_point = |entry: &Value| entry[0].is_number() && entry[1].is_number();
    for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let path = format!("{prefix}{}", key.escape_debug());
        let wanted = match known.iter().find(|(name, _)| name == key).map(|(_, wanted)| *wanted) {
            None => "a field of an effect".to_owned(),
            Some(Table(inner)) => match value.as_object() {
                Some(fields) => {
                    visit(fields, inner, &format!("{path}."), unread);
                    continue;
                }
                None => "an object".to_owned(),
            },
            Some(Number) if !value.is_number() => "a number".to_owned(),
            Some(Positive) if value.as_f64().is_none_or(|number| number <= 0.0) => "a number above 0".to_owned(),
            Some(Flag) if !value.is_boolean() => "true or false".to_owned(),
            Some(Text) if !value.is_string() => "text".to_owned(),
            Some(OneOf(words)) if !words.iter().any(|word| value == word) => words.join(" or "),
            Some(Vector)
                if !(value.is_number()
                    || is_point(value) && value.as_array().is_some_and(|parts| parts.iter().all(Value::is_number))) =>
            {
                "a number, or a list of three".to_owned()
            }
            Some(Points) if value.as_array().is_some_and(|entries| !entries.iter().all(is_point)) => {
                unread.push(format!("the entries of {path} that are not points; Modoki skips them too"));
                continue;
            }
            Some(_) => continue,
        };
        unread.push(format!("{path}, which is not {wanted}; Modoki ignores it too"));
    }
}
