//! Opening saves in older formats. Each step edits the saved present as a plain tree, so no old
//! type has to be kept. Indexes need no step: a save carries the names behind them.

use ciborium::Value;

/// Takes the present of a save from one format to the next.
type Step = fn(&mut Value) -> Result<(), String>;

/// The first is from format 1 to format 2. Steps are only ever added, each with a save in `saves/`.
const STEPS: &[Step] = &[];

/// The format that saves are written in.
pub const FORMAT: u32 = 1 + STEPS.len() as u32;

pub fn upgraded(present: Value, format: u32) -> Result<Value, String> {
    apply(STEPS, present, format)
}

fn apply(steps: &[Step], mut present: Value, format: u32) -> Result<Value, String> {
    for (step, from) in steps.iter().zip(1..).filter(|&(_, from)| from >= format) {
        step(&mut present)
            .map_err(|cause| format!("this save cannot be brought up from format {from}: {cause}"))?;
    }
    Ok(present)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_takes_each_step_from_its_own_format_on() {
        fn add(tree: &mut Value, name: &str) -> Result<(), String> {
            tree.as_array_mut().map(|list| list.push(name.into())).ok_or_else(|| "not a list".to_owned())
        }
        let steps: &[Step] = &[|tree| add(tree, "to 2"), |tree| add(tree, "to 3")];
        let from = |format| apply(steps, Value::Array(Vec::new()), format).unwrap().into_array().unwrap();
        assert_eq!(
            [from(1), from(2), from(3)],
            [vec!["to 2".into(), "to 3".into()], vec!["to 3".into()], vec![]]
        );
        assert!(apply(steps, Value::Null, 2).is_err_and(|error| error.contains("from format 2: not a list")));
    }
}
