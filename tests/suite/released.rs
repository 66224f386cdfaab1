//! What released versions saved opens, whole.

use hillwright_testkit::*;

use crate::command_line::Folder;

#[test]
fn their_maps_need_at_most_their_walls_cut_and_give_the_layers_that_they_gave() {
    let mut layers_compared = 0;
    for path in maps_in(&data("released/0.1.0")) {
        let folder = Folder::with(std::fs::read(&path).unwrap());
        let fixed = folder.run("fix map.json -o out.json");
        assert_eq!(fixed.code, 0, "{path:?}");
        let fixes: Vec<&str> = fixed.out.lines().filter(|line| line.contains("fixed[")).collect();
        assert!(fixes.iter().all(|line| line.contains("fixed[dead-gate]")), "{}", fixed.out);
        assert_eq!(folder.read("out.json") == folder.read("map.json"), fixes.is_empty(), "{path:?}");
        for (layer, options) in [("kind", ""), ("height", "--range=-64,192")] {
            if let Ok(released) = image::open(path.with_extension(format!("{layer}.png"))) {
                folder.run(&format!("export map.json --layer {layer} {options} -o out.png"));
                assert!(folder.image("out.png") == released, "{layer} of {path:?}");
                layers_compared += 1;
            }
        }
    }
    assert_eq!(layers_compared, 4);
}
