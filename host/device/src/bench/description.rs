//! What `xc.emulation` is told of a target and an image. Its `_description.py` reads it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use xc_targets::{Setting, Target};

use crate::{Image, Result};

pub fn of_target(target: &Target) -> Value {
    let (named, circuitpython) = (&target.peripherals.pins, &target.peripherals.circuitpython);
    // Where two tables have one name, `machine`'s counts.
    let names = circuitpython.chip.iter().chain(circuitpython.board.iter());
    let pins: BTreeMap<_, _> = names.chain(named.iter().map(|(name, &number)| (name.as_str(), number))).collect();
    let crystal = match target.settings.get("crystal") {
        Some(&Setting::Number(frequency)) => frequency,
        _ => 0,
    };
    json!({
        "name": target.name,
        "chip": target.chip,
        "flash": [target.flash.start, target.flash.size],
        "ram": [target.ram.start, target.ram.size],
        "pins": pins,
        "named_pins": named,
        "crystal": crystal,
    })
}

pub fn of_image(image: &Image) -> Result<Value> {
    let segments: Vec<_> = image.segments().iter().map(|it| json!([it.address, hex::encode(it.bytes)])).collect();
    Ok(json!({
        "segments": segments,
        "symbols": image.symbols().collect::<BTreeMap<_, _>>(),
        "main": image.main()?,
        "patience": image.patience_address(),
        "request": image.request_address(),
    }))
}
