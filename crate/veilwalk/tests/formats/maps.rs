//! Grids as text, Moving AI maps and ROS maps.

use serde_json::json;
use veilwalk::{Imported, Note, PolicyTable, Question, ReadOptions};
use veilwalk_scenario::export::tables::policy_csv;

use crate::{assert_refused, assert_saving_does_not_matter, listing, notes, overrides, read, read_with, refusal};

fn rows(imported: &Imported) -> &[String] {
    imported.scenario.grid_rows().unwrap()
}

#[test]
fn a_grid_is_read_however_it_was_pasted() {
    for text in [
        "#S.\n#XG\n",
        "  #s.\n  #xg",
        "# S .\n# X G",
        "#,S,.\n#,X,G",
        "# my own map\n#S.\n#XG",
        "[\"#S.\", \"#XG\"]",
        "[\n  '#S.',\n  '#XG',\n]",
        "[['#','S','.'], ['#','X','G']]",
        "```\n#S.\n#XG\n```",
    ] {
        assert_eq!(rows(&read(&[text])), ["#S.", "#XG"], "{text}");
    }
    assert_eq!(rows(&read(&["#####\n#S G#\n#####"]))[1], "#S.G#");
    assert_refused(&["S...\n..o.\n...G"], "line 2: \"O\" is not a cell");
    assert_refused(&["S...\n..\n...G"], "line 2: this row has 2 cells");
    assert_saving_does_not_matter("#S.\n#XG\n");
}

#[test]
fn a_scenario_that_is_mostly_grid_is_still_a_scenario() {
    let scenario = json!({"grid": {"rows": vec![".".repeat(100); 100]}});
    for text in [scenario.to_string(), format!("// a yard\n{scenario:#}"), format!("/* a yard */ {scenario:#}")] {
        assert_eq!(read(&[&text]).format, "scenario");
    }
}

#[test]
fn frozen_lake_slips_sideways_two_times_in_three() {
    let lake = read(&["SF\nHG\n"]);
    assert_eq!(rows(&lake), ["S.", "XG"]);
    assert_eq!(
        listing(&lake)[3],
        "r0c0 right r0c0:0.3333333333333333 r0c1:0.33333333333333337 r1c0:0.3333333333333333"
    );
}

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\nSG.T\n@W.O\n";

#[test]
fn moving_ai_has_no_start_or_goal_but_its_tasks_do() {
    let map = read(&[MAP]);
    assert_eq!(rows(&map), ["...#", "##.#"]);
    assert!(map.needs_start && map.needs_target);
    let tasks = "version 1\n0\tmaps/a.map\t4\t2\t1\t0\t2\t1\t1.41\n";
    assert_eq!(rows(&read(&[&MAP.replace("type octile\n", ""), tasks])), [".S.#", "##G#"]);
    assert_eq!(refusal(&[tasks]).question(), Some(&Question::File { name: "a.map".into() }));
    assert_refused(&[&MAP.replace("height 2", "height 3")], "has 2 rows");
    assert_refused(&[&MAP.replace("@W.O", "@W.")], "line 6: this row has 3 cells");
    assert_saving_does_not_matter(MAP);
}

const YAML: &str = "image: maps/lab.pgm # made today\nresolution: 0.5\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// Six by four: unknown all round but for the bottom, and one wall.
const PIXELS: [u8; 24] = [
    205, 205, 205, 205, 205, 205, //
    205, 254, 254, 254, 0, 205, //
    205, 254, 254, 205, 254, 205, //
    205, 0, 0, 0, 0, 205,
];

fn pgm() -> Vec<u8> {
    [b"P5\n# a comment\n6 4\n255\n", &PIXELS[..]].concat()
}

fn ros(yaml: &str, image: &[u8], options: serde_json::Value) -> Imported {
    read_with(&[("lab.pgm", image), ("lab.yaml", yaml.as_bytes())], &serde_json::from_value(options).unwrap())
}

#[test]
fn a_ros_map_is_cropped_and_coarsened() {
    assert_eq!(rows(&ros(YAML, &pgm(), json!({}))), ["...#", "..#."]);
    assert_eq!(rows(&ros(YAML, &pgm(), json!({"cell_size": 1.0}))), [".#"]);
    assert_eq!(rows(&ros(YAML, &pgm(), json!({"unknown_space": "free"}))), ["...#", "....", "####"]);
    assert_eq!(rows(&ros(&YAML.replace("0.196", "0.25"), &pgm(), json!({})))[1], "....#.");
    assert_eq!(rows(&ros(&YAML.replace("negate: 0", "negate: true"), &pgm(), json!({}))), ["###.", "####", "...."]);
    assert_eq!(refusal(&[YAML]).question(), Some(&Question::File { name: "maps/lab.pgm".into() }));
    assert!(refusal(&[YAML.as_bytes(), &pgm()[..30]]).message().contains("cut short"));
}

#[test]
fn every_kind_of_image_and_yaml_gives_the_same_map() {
    let text = format!("P2 6 4 255 {}", PIXELS.map(|pixel| pixel.to_string()).join(" "));
    let deep = [b"P5 6 4 65535\n".to_vec(), PIXELS.iter().flat_map(|&pixel| [pixel, pixel]).collect()].concat();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 6, 4);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = PIXELS.map(|pixel| if pixel == 205 { [255, 255, 255, 254] } else { [pixel, pixel, pixel, 255] });
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    let clean = ros(YAML, &pgm(), json!({}));
    let saved_as = |format, pixels: [u8; 24]| {
        let mut file = std::io::Cursor::new(Vec::new());
        image::GrayImage::from_vec(6, 4, pixels.to_vec()).unwrap().write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    for image in [text.into_bytes(), deep, png, saved_as(image::ImageFormat::Bmp, PIXELS)] {
        assert_eq!(ros(YAML, &image, json!({})), clean);
    }
    // JPEG blurs, so its unknown pixels are kept well clear of the thresholds.
    let jpeg = saved_as(image::ImageFormat::Jpeg, PIXELS.map(|pixel| if pixel == 205 { 150 } else { pixel }));
    assert_eq!(rows(&ros(YAML, &jpeg, json!({}))), rows(&clean));
    let block = format!(
        "---\n{}",
        YAML.replace("[-1.0, 2.0, 0.0]", "\n- -1\n- 2\n- 0").replace("maps/lab.pgm", "\"C:\\a #1\\lab.pgm\"")
    );
    assert_eq!(ros(&block, &pgm(), json!({})), clean);
}

#[test]
fn a_ros_policy_gives_each_cell_in_metres() {
    let first_row = |yaml: &str, point: &str| {
        let mut map = read_with(&[("", yaml.as_bytes()), ("", &pgm())], &ReadOptions::default());
        map.apply(&overrides(json!({"initial": point, "target": "r0c2"}))).unwrap();
        assert_eq!(rows(&map), ["S.G#", "..#."]);
        let problem = map.build().unwrap();
        let csv = policy_csv(&map.scenario, &problem, &PolicyTable::default().to_policy(&problem, None).unwrap());
        csv.lines().nth(1).unwrap().to_owned()
    };
    // The pixel in row 1, column 1 has its centre 0.75 m right of the origin and 1.25 m above it.
    assert_eq!(first_row(YAML, "x=-0.5 & y=3.4"), "r0c0,down,0.5,0,0,-0.25,3.25");
    assert_eq!(first_row(&YAML.replace("0.0]", "1.5707963267949]"), "r0c0"), "r0c0,down,0.5,0,0,-2.25,2.75");
}

#[test]
fn a_map_pasted_with_its_name_is_read() {
    for text in [
        "lake = [\n  'SF',\n  'HG',\n]",
        "desc=[\"SF\", \"HG\"]",
        "m = np.array([\n'SF',\n'HG'\n])",
        "\"2x2\": [\"SF\", \"HG\"],",
    ] {
        assert_eq!(rows(&read(&[text])), ["S.", "XG"], "{text}");
    }
}

#[test]
fn tasks_for_another_map_are_refused_or_noted() {
    let with = |tasks: &str| {
        veilwalk::read(&[("a.map", MAP.as_bytes()), ("a.scen", tasks.as_bytes())], &ReadOptions::default())
    };
    assert!(with("version 1\n0 b.map 2 4 1 0 2 1 1\n").unwrap_err().message().contains("\"b.map\", of 2 by 4"));
    assert!(notes(&with("version 1\n0 b.map 4 2 1 0 2 1 1\n").unwrap()).contains("\"b.map\""));
    assert!(!notes(&with("version 1\n0 maps/a.map 4 2 1 0 2 1 1\n").unwrap()).contains("a.map"));
}

#[test]
fn grey_that_the_threshold_frees_is_noted_and_can_be_wall() {
    let yaml = YAML.replace("0.196", "0.25");
    assert!(ros(&yaml, &pgm(), json!({})).notes.contains(&Note::GreyIsFloor));
    assert_eq!(ros(&yaml, &pgm(), json!({"unknown_space": "wall"})), ros(YAML, &pgm(), json!({})));
}

#[test]
fn files_typed_by_hand_or_written_on_windows_give_the_same_map() {
    let clean = ros(YAML, &pgm(), json!({}));
    for yaml in [
        YAML.replace(": ", ":"),
        YAML.replace("negate", " negate").replace("2.0, ", "2.0,\n"),
        YAML.replace(": ", ":\t"),
        format!("%YAML:1.0\n---\n{YAML}"),
        format!("map:\n  {}", YAML.replace('\n', "\n  ")),
        YAML.replace("2.0, ", "2.0,\n  "),
        format!("{YAML}scan:\n  image: plan.png\n  resolution: 0.01\n  negate: 1\n"),
        format!("floors:\n  - image: a.png\n    mode: raw\n  - image: b.png\n{YAML}"),
        format!("about: |\n  resolution: 3\n  made by hand\n{YAML}"),
        format!("pixel: &size 0.5\n{}", YAML.replace("resolution: 0.5", "resolution: *size")),
        YAML.replace("[-1.0, 2.0, 0.0]", "-1, 2, 0"),
        json!({"image": "lab.pgm", "resolution": 0.5, "origin": [-1, 2, 0], "occupied_thresh": 0.65, "free_thresh": 0.196})
            .to_string()
            .replace(",\"", ",\n\""),
    ] {
        assert_eq!(ros(&yaml, &pgm(), json!({})), clean, "{yaml}");
    }
    assert_eq!(ros(YAML, &[b"P5\r\n6 4\r\n255\r\n", &PIXELS[..]].concat(), json!({})), clean);
    for origin in ["[-1, 2]", "[-1, 2, -nan]", "[-1, 2, .nan]"] {
        let map = ros(&YAML.replace("[-1.0, 2.0, 0.0]", origin), &pgm(), json!({}));
        assert!(map.scenario == clean.scenario && notes(&map).contains("yaw"));
    }
    assert_eq!(refusal(&[&YAML.replace("2.0, 0.0]", "2.0, 0.0")]).line(), Some(4));
}

#[test]
fn a_robots_radius_grows_walls_into_discs() {
    use rand::{RngExt, SeedableRng};
    let rng = &mut rand_pcg::Pcg64::seed_from_u64(5);
    for cells in [0.0, 0.9, 1.0, 1.5, 2.3, 3.0] {
        let walls: Vec<(i32, i32)> = (0..4).map(|_| (rng.random_range(0..14), rng.random_range(0..19))).collect();
        let picture = |radius: f64| -> Vec<String> {
            let is_near =
                |row, column| walls.iter().any(|(r, c)| f64::from(r - row).hypot(f64::from(c - column)) <= radius);
            (0..14).map(|row| (0..19).map(|column| if is_near(row, column) { '#' } else { '.' }).collect()).collect()
        };
        let options = json!({"robot_radius": cells * 0.05});
        let grid = json!({"grid": {"rows": picture(0.0), "resolution": 0.05}, "observed": ["r0c0"]});
        let pixels: Vec<u8> = picture(0.0).concat().bytes().map(|cell| if cell == b'#' { 0 } else { 254 }).collect();
        let map = ros(&YAML.replace("0.5", "0.05"), &[b"P5 19 14 255\n", &pixels[..]].concat(), options.clone());
        assert_eq!(rows(&map), picture(cells));
        let grid = read_with(&[("", grid.to_string().as_bytes())], &serde_json::from_value(options).unwrap());
        assert_eq!(rows(&grid), picture(cells));
    }
    let options = serde_json::from_value(json!({"robot_radius": 1})).unwrap();
    let mission = json!({"grid": {"rows": ["#...SG"]}, "avoid": ["r0c1"], "stops": [["r0c1", "r0c2"]]}).to_string();
    let grown = read_with(&[("", mission.as_bytes())], &options).scenario;
    assert_eq!((grown.avoid.len(), grown.stops), (0, vec![vec!["r0c2".to_owned()]]));
    assert!(veilwalk::read(&[("", b"S#..G")], &options).unwrap_err().message().contains("r0c0 is within"));
    let safe = json!({"grid": {"rows": ["#...SG"]}, "safe": ["r0c1", "r0c2"]}).to_string();
    assert_eq!(read_with(&[("", safe.as_bytes())], &options).scenario.safe, ["r0c2"]);
    let bound = json!({"grid": {"rows": ["#...SG"]}, "destinations": {"others": [["r0c1"]]}}).to_string();
    assert!(veilwalk::read(&[("", bound.as_bytes())], &options).unwrap_err().message().contains("r0c1 is within"));
}

#[test]
fn thresholds_that_are_no_shares_or_are_swapped_are_refused() {
    for (occupied, free) in
        [("65", "25"), ("0.65", "25"), ("65", "0.2"), ("0.65", "-0.2"), ("0.196", "0.65"), ("65%", "0")]
    {
        let yaml = YAML.replace("free_thresh: 0.196", &format!("free_thresh: {free}"));
        let yaml = yaml.replace("occupied_thresh: 0.65", &format!("occupied_thresh: {occupied}"));
        let error = refusal(&[yaml.as_bytes(), &pgm()]);
        assert!(error.message().contains("_thresh\" must be a share") && error.line().is_some(), "{error}");
    }
}
