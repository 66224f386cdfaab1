use std::path::Path;

use hillwright_engine::ProfileSet;
use hillwright_testkit::*;

const FLAT: &str = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0";

fn error(text: &str) -> String {
    ProfileSet::parse(text.into(), Path::new("p.set"), &[], &Fixtures).unwrap_err().to_string()
}

#[test]
fn bare_tables_are_one_profile() {
    assert_eq!(profiles(&format!("{{SlopeDown {FLAT}}}")).first().name(), "default");
}

#[test]
fn a_slope_up_that_is_overwritten_gets_a_warning() {
    let read = profiles(&format!("{{Profile \"a\"\n{{SlopeUp {FLAT}}}\n{{Height {FLAT}}}}}"));
    assert!(read.warnings()[0].to_string().starts_with("pather.set:2: this SlopeUp of \"a\" is overwritten"));
    assert!(profiles(&format!("{{Height {FLAT}}} {{SlopeUp {FLAT}}}")).warnings().is_empty());
}

#[test]
fn a_table_that_a_stray_brace_leaves_unread_gets_a_warning() {
    for text in [format!("{{Profile a}}\n{{Height {FLAT}}}"), format!("{{Profile a {{Priority\n{{Height {FLAT}}}}}}}")]
    {
        assert!(profiles(&text).warnings()[0].to_string().starts_with("pather.set:2: this slope table is not read"));
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let nested: String = (0..40).map(|level| format!("(define \"m{level}\" (\"m{}\"))", level + 1)).collect();
    let doubling: String =
        (1..30).map(|level| format!("(define \"m{level}\" (\"m{0}\") (\"m{0}\"))", level - 1)).collect();
    for (text, expected) in [
        ("\n{SlopeDown 0 0 0}", "p.set:2: a slope table has 15 numbers, one for each 6°, and this one has 3"),
        ("{Profile \"a\"\n\n{Radius 1,5}}", "p.set:3: \"1,5\" is not a number: use a point"),
        ("\n{Profile \"a\"\n{Radius 1}", "p.set:2: a } is missing from this block"),
        ("{Radius 1}\n}", "p.set:2: this bracket closes nothing"),
        ("{Profile \"a\n}", "p.set:1: this quote is not closed"),
        ("\n\n(\"lost\")", "p.set:3: there is no macro \"lost\""),
        ("(define \"a\" {Radius %r})\n(\"a\")", "p.set:1: Radius needs a number (in a macro called at p.set:2)"),
        ("(define \"a\" {Radius %10}) (\"a\" args 2 3)", "p.set:1: the call of this macro gives no value for %10"),
        ("{Terrain \"ground\" 1 0,5}", "p.set:1: \"0,5\" is not a number"),
        ("(define \"a\" (\"b\"))\n(define \"b\" (\"a\"))\n(\"a\")", "p.set:2: the macro \"a\" calls itself"),
        ("{Radius (/ 1 0)}", "p.set:1: (/ …) does not come to a number"),
        ("{Terrain \"ground\"}", "p.set:1: \"ground\" needs a number after it"),
        ("(include \"nowhere.inc\")", "p.set:1: cannot include nowhere.inc"),
        ("; nothing", "p.set:1: this is not a pather.set"),
        (&"{".repeat(100_000), "p.set:1: brackets nest deeper than the limit of 128"),
        (&(nested + "(\"m0\")"), "p.set:1: macros and includes nest deeper than the limit of 32"),
        (
            &format!("(define \"m0\" {}){doubling}(\"m29\")", "x".repeat(999)),
            "p.set:1: with its macros and includes expanded, the file is larger than the limit of 16 MB",
        ),
    ] {
        assert!(error(text).starts_with(expected), "{}\nis not\n{expected}", error(text));
    }
}

#[test]
fn a_name_that_is_not_utf8_is_refused_but_other_text_may_be_anything() {
    let error = ProfileSet::open(&data("harm/cp1251_names.set"), &[], &Fixtures).unwrap_err();
    assert_eq!((error.line, &*error.cause), (Some(2), "this name is not UTF-8 text; save the file as UTF-8"));
    let parse = |bytes: &[u8]| ProfileSet::parse(bytes.to_vec(), Path::new("p.set"), &[], &Fixtures);
    assert_eq!(parse(b"{Profile a\n{Terrain \"\xe0\" 1}}").unwrap_err().line, Some(2));
    assert_eq!(parse(b"\n\n(define \"\xe0\") {Radius 1}").unwrap_err().line, Some(3));
    assert!(parse(b"{Profile a {Remark \"\xe0\"}} ; \xe1").is_ok());
}
