//! No text makes a reader panic, and every place that one gives is in the text.

use import::{Context, Form, Input};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::input;

const PIECES: &str = "redis-cli ¦--eval ¦-r 2 ¦EVAL ¦a:6379> ¦$ ¦> ¦\"¦'¦`¦\"\"\"¦\\¦\n¦\n¦ ¦“¦”¦–¦\u{a0}¦中¦，¦,¦$(cat f.lua)¦$'¦[[¦]]¦--\
                      ¦String s = ¦return ¦+¦.append(¦[¦]¦(¦)¦{¦}¦*1\n¦$1\n¦1.000 [0 a] ¦\\u¦;¦<¦0¦#¦-a ¦CLI_AUTH=¦\u{200b}¦\r\n¦\r\
                      ¦```¦    ¦<<E\n¦E\n¦for i in 1 2; do ¦done¦if ¦then ¦fi¦$(¦${¦$((¦|¦&&¦A=¦$A¦cat ¦echo ¦%A%¦^¦@'\n¦PS C:\\> \
                      ¦Error: ¦(EVAL), params: [¦'eval', ¦(integer) 1¦1) ¦f() { ¦f ¦\u{fdd0}0\u{fdd1}";

proptest! {
    #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_in_any_form(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()), 0..16),
        form in prop::sample::select(Form::all().collect::<Vec<_>>()),
    ) {
        let bytes = pieces.concat();
        let pasted = input(&bytes);
        let saved = Input { context: Context { path: Some("saved.lua"), ..pasted.context }, ..pasted };
        for input in [pasted, saved, Input { form: Some(form), ..pasted }] {
            let reading = input.read();
            let text = input.text_of(&reading);
            let marks = reading.map_or_else(|error| error.marks, |read| read.marks);
            prop_assert!(marks.iter().all(|mark| text[mark.mend.bytes.clone()].starts_with(mark.character)));
            import::apply(&text, marks.iter().map(|mark| &mark.mend));
            let Ok(found) = input.scripts() else { continue };
            let text = input.text(found.form);
            for script in found.scripts {
                let origins = script.text.as_str().char_indices().map(|(at, _)| script.text.origin(at));
                prop_assert!(origins.filter(|origin| origin.file.is_none()).all(|origin| text.is_char_boundary(origin.at)));
            }
        }
    }
}
