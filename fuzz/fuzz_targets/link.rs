//! Links. One that opens must give a link that opens to the same scenario.
#![no_main]

use veilwalk::Scenario;

libfuzzer_sys::fuzz_target!(|link: &str| {
    if let Ok(scenario) = Scenario::from_link(link) {
        assert_eq!(Scenario::from_link(&scenario.to_link().unwrap()).unwrap(), scenario);
    }
});
