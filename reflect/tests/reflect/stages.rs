//! Entry points, and their inputs and outputs.

use spirv_inlay_reflect::{Length, Scalar, Stage, StageVariable};

use crate::support::Shader;
use crate::support::text::{block, fragment, function, stage, structure, variable};

/// `name@location`, with `[n]` behind an array.
fn places(variables: &[StageVariable]) -> String {
    let describe = |found: &StageVariable| {
        let name = found.name.as_deref().unwrap_or("?");
        match found.array_len {
            0 => format!("{name}@{}", found.location),
            len => format!("{name}@{}[{len}]", found.location),
        }
    };
    variables.iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_stage() {
    for (model, expected) in [
        ("Vertex", Stage::Vertex),
        ("TessellationControl", Stage::TessellationControl),
        ("TessellationEvaluation", Stage::TessellationEvaluation),
        ("Geometry", Stage::Geometry),
        ("Fragment", Stage::Fragment),
        ("GLCompute", Stage::Compute),
        ("TaskEXT", Stage::Task),
        ("TaskNV", Stage::Task),
        ("MeshEXT", Stage::Mesh),
        ("MeshNV", Stage::Mesh),
        ("RayGenerationKHR", Stage::RayGeneration),
        ("IntersectionKHR", Stage::Intersection),
        ("AnyHitKHR", Stage::AnyHit),
        ("ClosestHitKHR", Stage::ClosestHit),
        ("MissKHR", Stage::Miss),
        ("CallableKHR", Stage::Callable),
        ("9999", Stage::Other),
    ] {
        let text = stage(model, "", "ExecutionMode %main LocalSize 2 3 4", "");
        let entry = &Shader::unchecked(&text).interface().entry_points[0];
        assert_eq!(entry.stage, expected);
        let has_size = matches!(
            expected,
            Stage::Compute | Stage::Task | Stage::Mesh | Stage::Other
        );
        assert_eq!(
            entry.workgroup_size,
            has_size.then_some([2, 3, 4].map(Length::Fixed))
        );
    }
}

#[test]
fn entry_points_may_share_a_name_and_have_their_own_variables() {
    let globals = variable("position", "Input", "f32x3", "Location=0")
        + &variable("color", "Output", "f32x4", "Location=1")
        + "EntryPoint Vertex %place \"main\" %position %position; Name %place \"place\"";
    let text = fragment("%color", &globals, "") + &function("place", "Return");
    let [shade, place] = Shader::valid(&text)
        .interface()
        .entry_points
        .try_into()
        .unwrap();
    assert_eq!(
        (&*shade.name, shade.stage, shade.function_name),
        ("main", Stage::Fragment, None)
    );
    assert_eq!(
        (&*place.name, place.function_name.as_deref()),
        ("main", Some("place"))
    );
    assert_eq!(
        [places(&place.inputs), places(&place.outputs)],
        ["position@0", ""]
    );
    assert_eq!(
        [places(&shade.inputs), places(&shade.outputs)],
        ["", "color@1"]
    );
}

#[test]
fn types_components_and_blend_indices() {
    let globals = variable("high", "Input", "u32x2", "Location=0 Component=2 Flat")
        + &variable("low", "Input", "u32", "Location=0 Flat")
        + &variable("basis", "Input", "f32x3x2", "Location=1")
        + &variable("coord", "Input", "f32x4", "BuiltIn=FragCoord")
        + &variable("second", "Output", "f32x4", "Location=0 Index=1")
        + &variable("first", "Output", "f32x4", "Location=0 Index=0");
    let text = fragment("%high %low %basis %coord %second %first", &globals, "");
    let entry = &Shader::valid(&text).interface().entry_points[0];
    let inputs = entry.inputs.iter();
    assert_eq!(
        inputs
            .map(|v| (v.location, v.component, v.scalar, v.components, v.columns))
            .collect::<Vec<_>>(),
        [
            (0, 0, Scalar::U32, 1, 1),
            (0, 2, Scalar::U32, 2, 1),
            (1, 0, Scalar::F32, 3, 2)
        ]
    );
    assert_eq!(places(&entry.outputs), "first@0 second@0");
    assert_eq!(entry.outputs[1].index, 1);
}

pub fn nested() -> Shader {
    let globals = "%Three = TypeArray %f32 %u32_3; %Six = TypeArray %Three %u32_2\n".to_owned()
        + &structure("Light", &["wide f64x3", "narrow f64x2"])
        + "%Lights = TypeArray %Light %u32_2\n"
        + &block(
            "Run",
            &["basis f32x4x3", "weights Six", "lights Lights", " f32"],
        )
        + &block("Placed", &["far f32 Location=30", "near f32 Location=20"])
        + &block("Vertex", &["position f32x4 BuiltIn=Position"])
        + &variable("run", "Output", "Run", "Location=1")
        + "%placed = Variable %Output*Placed Output; %vertex = Variable %Output*Vertex Output";
    Shader::valid(&stage("Vertex", "%run %placed %vertex", &globals, ""))
}

#[test]
fn blocks_and_structs_are_flattened() {
    assert_eq!(
        places(&nested().interface().entry_points[0].outputs),
        "run.basis@1 run.weights@4[6] run.lights[0].wide@10 run.lights[0].narrow@12 \
         run.lights[1].wide@13 run.lights[1].narrow@15 run.3@16 near@20 far@30"
    );
}

#[test]
fn the_array_of_vertices_is_taken_off() {
    for (model, class, decoration, expected) in [
        ("Vertex", "Input", "", "it@0[6]"),
        ("TessellationControl", "Input", "", "it@0[2]"),
        ("TessellationControl", "Output", "", "it@0[2]"),
        ("TessellationControl", "Output", "Patch", "it@0[6]"),
        ("TessellationEvaluation", "Input", "", "it@0[2]"),
        ("TessellationEvaluation", "Input", "Patch", "it@0[6]"),
        ("TessellationEvaluation", "Output", "", "it@0[6]"),
        ("Geometry", "Input", "", "it@0[2]"),
        ("Geometry", "Output", "", "it@0[6]"),
        ("MeshEXT", "Output", "", "it@0[2]"),
        ("MeshEXT", "Output", "PerPrimitiveEXT", "it@0[2]"),
        ("MeshNV", "Output", "PerViewNV", "it@0"),
        ("Fragment", "Input", "", "it@0[6]"),
        ("Fragment", "Input", "PerVertexKHR", "it@0[2]"),
    ] {
        let globals = "%Two = TypeArray %f32 %u32_2; %T = TypeArray %Two %u32_3\n".to_owned()
            + &variable("it", class, "T", &format!("Location=0 {decoration}"));
        let entry = &Shader::unchecked(&stage(model, "%it", &globals, ""))
            .interface()
            .entry_points[0];
        let found = if class == "Input" {
            &entry.inputs
        } else {
            &entry.outputs
        };
        assert_eq!(places(found), expected, "{model} {class} {decoration}");
        assert_eq!(found[0].patch, decoration == "Patch");
    }
}

#[test]
fn variables_that_cannot_be_placed() {
    for (types, decoration, message) in [
        (
            block("T", &["a f32", "b f32 Location=1"]),
            "",
            "has no location",
        ),
        (
            "%T = TypeRuntimeArray %f32\n".into(),
            "Location=0",
            "without a valid length",
        ),
        (
            "%T = TypeArray %f32 %u32_9\n".into(),
            "Location=4294967290",
            "past 32 bits",
        ),
        (
            "%T = TypeSampler\n".into(),
            "Location=0",
            "unknown number of locations",
        ),
    ] {
        let globals = types + &variable("it", "Input", "T", decoration);
        let error = Shader::unchecked(&stage("Vertex", "%it", &globals, "")).error();
        assert!(error.to_string().contains(message), "{error}");
    }
}
