//! A param is found by its owner: the main emitter, the layer's, or the stages that they share.

use emitter_studio::lint::{Checker, Code};
use emitter_studio::preset::Emitter::{Layer, Main};
use emitter_studio::preset::Param::{Gravity, SpawnFade, SpawnRate, Trails};
use emitter_studio::preset::{Edit, Hold, Owner, ParsedPreset, Smoothing};
use emitter_studio::sim::Simulation;

use crate::support::*;

const MAIN: &str = "system = \"emitter\"\n\n[params]\nspawn_rate = \"60\"\ngravity = \"3\"\ntrails = \"0.8\"\n";
const LAYER: &str = "\n[layer]\nsystem = \"emitter\"\n\n[layer.params]\nspawn_rate = \"23\"\nsource_y = \"0\"\n";

#[test]
fn each_emitter_has_its_own_values_and_both_have_the_stages() {
    let scene = scene_of(&format!("{MAIN}{LAYER}trails = \"0.1\"\n"));
    let [main, layer] = [Main, Layer].map(|emitter| Simulation::new(scene.clone(), emitter).at(1).values);
    assert_eq!([SpawnRate, Gravity, Trails].map(|param| main[param]), [60.0, 3.0, 0.8]);
    assert_eq!([SpawnRate, Gravity, Trails].map(|param| layer[param]), [23.0, Gravity.spec().default, 0.8]);
    assert_eq!((Trails.of(Layer), Trails.of(Main).owner()), (Trails.of(Main), Owner::Stages));
}

#[test]
fn an_edit_lands_in_its_owners_tables_and_a_reset_takes_it_out() {
    let gravity = Gravity.of(Layer);
    for text in [format!("{MAIN}{LAYER}"), format!("{MAIN}\n[layer]\nsystem = 'emitter'\nparams = {{ size = '2' }}\n")]
    {
        let before = ParsedPreset::new(text.as_str());
        let timing = (Smoothing { attack: 0.1, release: 0.5 }, Some(Hold::Bar));
        let edits = [
            Edit::Expression(gravity, "1 + bass".to_owned()),
            Edit::Smoothing(gravity, timing.0),
            Edit::Hold(gravity, timing.1),
        ];
        let edited = before.edited(&edits).unwrap();
        let preset = edited.editable().unwrap();
        assert_eq!((preset.show(gravity).as_str(), preset.timing(gravity)), ("1 + bass", timing));
        assert_eq!(preset.differing_params(before.editable().unwrap()), [gravity]);
        assert_eq!(edited.edited(&[Edit::Reset(gravity)]).unwrap().text, text);
    }
}

#[test]
fn an_edit_to_a_layer_that_is_not_there_is_refused() {
    assert!(ParsedPreset::new(MAIN).edited(&[Edit::Base(Gravity.of(Layer), 1.0)]).unwrap_err().0.contains("[layer]"));
}

#[test]
fn a_finding_and_its_fix_belong_to_the_emitter_that_was_judged() {
    let parsed = ParsedPreset::new(format!("{MAIN}{LAYER}"));
    let pops = Checker::default().check(&parsed).into_iter().filter(|found| found.code == Code::SpawnPop);
    let [finding] = <[_; 1]>::try_from(Vec::from_iter(pops)).unwrap();
    assert_eq!(finding.emitter, Some(Layer));
    assert_eq!((finding.params[0], &parsed.text[finding.span]), (SpawnFade.of(Layer), "source_y = \"0\""));
    assert_eq!(parsed.edited(&finding.fixes[0].edits).unwrap().text, format!("{}spawn_fade = \"0.35\"\n", parsed.text));
}
