//! No text makes the IL's parser or checker panic, and what they accept prints as text that reads back the same.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(program) = xc_ssa::parse(text) else { return };
    if xc_ssa::check(&program).is_ok() {
        let printed = program.to_string();
        let again = xc_ssa::parse(&printed).unwrap_or_else(|error| panic!("{error} in\n{printed}"));
        assert_eq!(again.to_string(), printed);
    }
});
