//! Pieces of assembly that most tests need.

/// A function without parameters. `body` ends its last block.
pub fn function(name: &str, body: &str) -> String {
    format!("%{name} = Function %void 0 %procedure; %{name}.start = Label\n{body}\nFunctionEnd\n")
}

/// `globals`, and then an entry point `main` that runs `body` and returns. `listed` is its interface.
pub fn stage(model: &str, listed: &str, globals: &str, body: &str) -> String {
    let main = function("main", &format!("{body}\nReturn"));
    format!(
        "EntryPoint {model} %main \"main\" {listed}
         %procedure = TypeFunction %void
         {globals}
         {main}"
    )
}

pub fn compute(globals: &str, body: &str) -> String {
    let globals = format!("ExecutionMode %main LocalSize 1 1 1\n{globals}");
    stage("GLCompute", "", &globals, body)
}

pub fn fragment(listed: &str, globals: &str, body: &str) -> String {
    let globals = format!("ExecutionMode %main OriginUpperLeft\n{globals}");
    stage("Fragment", listed, &globals, body)
}

/// A named struct, from members such as `"color f32x3 Offset=16 NonWritable"`.
pub fn structure(name: &str, members: &[&str]) -> String {
    let (mut text, mut types) = (format!("Name %{name} \"{name}\"\n"), String::new());
    for (index, member) in members.iter().enumerate() {
        let mut parts = member.split(' ');
        text += &format!("MemberName %{name} {index} \"{}\"\n", parts.next().unwrap());
        types += &format!(" %{}", parts.next().unwrap());
        for decoration in parts {
            let decoration = decoration.replace('=', " ");
            text += &format!("MemberDecorate %{name} {index} {decoration}\n");
        }
    }
    text + &format!("%{name} = TypeStruct{types}\n")
}

pub fn block(name: &str, members: &[&str]) -> String {
    structure(name, members) + &format!("Decorate %{name} Block\n")
}

/// `length` is the id of a constant, or empty for a runtime array.
pub fn array(name: &str, element: &str, length: &str, stride: u32) -> String {
    let declaration = match length {
        "" => format!("TypeRuntimeArray %{element}"),
        _ => format!("TypeArray %{element} %{length}"),
    };
    format!("%{name} = {declaration}; Decorate %{name} ArrayStride {stride}\n")
}

/// A named global variable, with decorations such as `"Location=1 Flat"`.
pub fn variable(name: &str, class: &str, ty: &str, decorations: &str) -> String {
    let mut text = format!("%{name} = Variable %{class}*{ty} {class}; Name %{name} \"{name}\"\n");
    for decoration in decorations.split_whitespace() {
        text += &format!("Decorate %{name} {}\n", decoration.replace('=', " "));
    }
    text
}

/// A variable in set 0.
pub fn binding(name: &str, class: &str, ty: &str, binding: u32) -> String {
    variable(
        name,
        class,
        ty,
        &format!("DescriptorSet=0 Binding={binding}"),
    )
}

/// A compute shader with `types`, and a storage buffer `data` whose block `Data` has these members.
pub fn buffer(types: &str, members: &[&str]) -> String {
    let (block, data) = (
        block("Data", members),
        binding("data", "StorageBuffer", "Data", 0),
    );
    compute(&format!("{types}\n{block}{data}"), "")
}

/// A named specialization constant.
pub fn constant(name: &str, id: u32, ty: &str, default: &str) -> String {
    let declaration = match default {
        "true" => "SpecConstantTrue %bool".into(),
        "false" => "SpecConstantFalse %bool".into(),
        _ => format!("SpecConstant %{ty} {default}"),
    };
    format!("%{name} = {declaration}; Name %{name} \"{name}\"; Decorate %{name} SpecId {id}\n")
}
