//! `escalade odds`: the exact chances of one attack, or of a file of them.

use std::path::{Path, PathBuf};

use escalade_api::spec::Size;
use escalade_base::text::{counted, decode};
use escalade_base::{Fault, Result, Stream};
use escalade_reports::odds::{explained, rolled};
use escalade_rules::{Attack, Kind, Modifier, Roll, Rule, Rules, Situation};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::cli::spec_files::RulesFlag;
use crate::cli::{JsonFlag, Outcome, Reader, SeedFlag, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade odds --attacker '8 knights charging' --target '15 vikings line shield'
  escalade odds --attacker '20 long-bow B' --target '10 heavy battlements' --range 30
  escalade odds --attacker '1 axemen ladder' --rules table-pace
  escalade odds situation.toml")]
pub struct Args {
    /// A .toml or .json file, a .jsonl file or JSON array of many, or - for standard input
    #[arg(required_unless_present_any = ["attacker", "target"], conflicts_with = "Question")]
    situation: Option<PathBuf>,
    /// Roll the dice as well
    #[arg(long)]
    roll: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten, next_help_heading = "A quick question, in place of a file")]
    question: Question,
}

#[derive(clap::Args)]
struct Question {
    /// How many strike, then words and FACT=VALUE pairs: '8 heavy horse lance charging ranks=2'
    #[arg(short, long, value_name = "WORDS")]
    attacker: Option<String>,
    /// Those who are struck, in the same form
    #[arg(short, long, value_name = "WORDS")]
    target: Option<String>,
    /// shock, melee, missile, caltrops, spikes or area [default: missile with a range, shock with a charge, or melee]
    #[arg(long)]
    kind: Option<String>,
    /// The target's side that is struck: front, left, right or rear
    #[arg(long)]
    side: Option<String>,
    /// How the attacker strikes: level, downhill, uphill, above or below
    #[arg(long)]
    height: Option<String>,
    /// The length of a shot
    #[arg(long, value_name = "INCHES")]
    range: Option<String>,
    /// The shot goes over an obstacle or over friends
    #[arg(long)]
    indirect: bool,
    /// The target is in range for only part of the turn
    #[arg(long)]
    fleeting: bool,
    /// Of caltrops: infantry or cavalry
    #[arg(long = "type", value_name = "TYPE")]
    caltrops: Option<String>,
    /// Of spikes: whether the target comes against their points [default: true]
    #[arg(long, value_name = "BOOL")]
    against_points: Option<String>,
}

impl Question {
    /// With what a ladder or a siege tower implied.
    fn situation(&self, rules: &Rules) -> Result<(Situation, Vec<&'static str>)> {
        let flags = [
            ("attacker", self.attacker.as_deref()),
            ("target", self.target.as_deref()),
            ("kind", self.kind.as_deref()),
            ("side", self.side.as_deref()),
            ("height", self.height.as_deref()),
            ("range", self.range.as_deref()),
            ("indirect", self.indirect.then_some("true")),
            ("fleeting", self.fleeting.then_some("true")),
            ("type", self.caltrops.as_deref()),
            ("against-points", self.against_points.as_deref()),
        ];
        let given: Vec<_> = flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        Situation::from_quick_question(rules, &given)
            .map_err(|fault| Fault { place: fault.place.map(|name| format!("--{name}")), ..fault })
    }
}

pub fn run(args: Args) -> Outcome {
    let reader = Reader::default();
    let rules = args.rules.read(&reader)?;
    let dice = args.roll.then(|| args.seed.settle().stream("odds"));
    let mut umpire = Umpire { rules: &rules, json: args.json.json, dice };
    let Some(file) = &args.situation else {
        let (situation, implied) = args.question.situation(&rules)?;
        let (situation, attack) = umpire.judge(Ok(situation))?;
        if !implied.is_empty() {
            console::note(format_args!("taken as implied: {}", implied.join("; ")));
        }
        return umpire.answer(&situation, &attack);
    };
    let text = reader.read(file, Size::Typed, |bytes| Ok(decode(bytes).into_owned()))?;
    let name = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
    if let Some(batch) = array_items(&text).or_else(|| json_lines(file, &text)) {
        return umpire.answer_each(&batch, &name);
    }
    let situation = match has_extension(file, "json") || text.trim_start().starts_with('{') {
        true => Situation::from_json(&rules, &text, 1),
        false => Situation::from_toml(&rules, &text),
    };
    let (situation, attack) = umpire.judge(situation).map_err(|fault| fault.in_file(name))?;
    umpire.answer(&situation, &attack)
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Situations in JSON, each after the number of the line that it starts on.
type Batch<'a> = Vec<(usize, &'a str)>;

/// A file is JSON Lines by its name, or by holding several objects that each start a line.
fn json_lines<'a>(file: &Path, text: &'a str) -> Option<Batch<'a>> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let lines: Batch = (1..).zip(text.split(line_end)).filter(|(_, line)| !line.trim().is_empty()).collect();
    let objects = lines.iter().filter(|(_, line)| line.starts_with('{')).count();
    (has_extension(file, "jsonl") || objects > 1).then_some(lines)
}

fn array_items(text: &str) -> Option<Batch<'_>> {
    let count = serde_json::from_str::<Vec<IgnoredAny>>(text).ok()?.len();
    let (mut rest, mut line) = (text, 1);
    let item = |_| {
        let (before, onward) = rest.split_at(rest.find(['[', ','])? + 1);
        let mut values = serde_json::Deserializer::from_str(onward).into_iter::<IgnoredAny>();
        values.next();
        let (item, after) = onward.split_at(values.byte_offset());
        let last_line = line + before.matches('\n').count() + item.matches('\n').count();
        (rest, line) = (after, last_line);
        Some((last_line - item.trim_start().matches('\n').count(), item.trim_start()))
    };
    (0..count).map(item).collect()
}

/// The situations of a batch that are answered before any is printed.
const ROUND: usize = 2048;

/// The fields are those of `--json`.
#[derive(Serialize)]
struct Answer {
    resolved_as: Kind,
    edge: Option<i32>,
    dice: f64,
    die: u8,
    die_modifier: i32,
    armour: i32,
    wounds: u32,
    base_edge: Option<i32>,
    modifiers: Vec<Reason>,
    foregone: Option<&'static str>,
    mean: f64,
    losses: Vec<f64>,
    roll: Option<Value>,
}

#[derive(Serialize)]
struct Reason {
    rule: Rule,
    value: i16,
    unit: &'static str,
    reason: &'static str,
}

impl Answer {
    fn of(rules: &Rules, attack: &Attack, roll: Option<Roll>) -> Answer {
        let (&Attack { resolved_as, edge, die, die_modifier, armour, wounds, .. }, odds) = (attack, rules.odds(attack));
        let reason = |modifier: &Modifier| {
            let unit = modifier.figure().unit.trim_end_matches(" either way");
            Reason { rule: modifier.rule, value: modifier.value, unit, reason: modifier.reason() }
        };
        let roll = roll.map(|roll| {
            json!({
                "part": roll.part, "dice": roll.dice, "saves": roll.saves,
                "hits": roll.hits, "unsaved": roll.unsaved, "losses": roll.losses(attack),
            })
        });
        Answer {
            resolved_as,
            edge,
            dice: f64::from(attack.dice) / 100.0,
            die,
            die_modifier,
            armour,
            wounds,
            base_edge: edge.and(resolved_as.base()).map(|base| rules.whole(base)),
            modifiers: attack.modifiers.iter().map(reason).collect(),
            foregone: attack.foregone.map(|foregone| foregone.reason()),
            mean: odds.mean(),
            losses: odds.losses,
            roll,
        }
    }
}

struct Umpire<'a> {
    rules: &'a Rules,
    json: bool,
    dice: Option<Stream>,
}

impl Umpire<'_> {
    fn judge(&self, situation: Result<Situation>) -> Result<(Situation, Attack)> {
        let situation = situation?;
        Ok((situation, self.rules.attack(&situation)?))
    }

    fn answer(&mut self, situation: &Situation, attack: &Attack) -> Outcome {
        let roll = self.roll(attack);
        if self.json {
            return console::print_json(&Answer::of(self.rules, attack, roll));
        }
        let rolled = roll.map(|roll| rolled(attack, &roll)).unwrap_or_default();
        console::print(format_args!(
            "{}\n\n{rolled}",
            explained(self.rules, situation, attack, &self.rules.odds(attack))
        ))
    }

    fn roll(&mut self, attack: &Attack) -> Option<Roll> {
        self.dice.as_mut().map(|dice| self.rules.roll(attack, dice))
    }

    /// One that is refused does not stop the rest. All cores read and write, and the dice are rolled in the file's order.
    fn answer_each(&mut self, batch: &Batch, file: &str) -> Outcome {
        let (rules, asked, mut refusals) = (self.rules, batch.len() as u64, Vec::new());
        for round in batch.chunks(ROUND) {
            let judge = |&(number, line): &(usize, &str)| Ok(self.judge(Situation::from_json(rules, line, number))?.1);
            let attacks: Vec<Result<Attack>> = round.par_iter().map(judge).collect();
            let rolls: Vec<_> = attacks.iter().map(|attack| self.roll(attack.as_ref().ok()?)).collect();
            let lines: Vec<String> = (round, &attacks, rolls)
                .into_par_iter()
                .map(|((number, _), attack, roll)| match attack {
                    Ok(attack) => console::json(&Answer::of(rules, attack, roll)),
                    Err(fault) => console::json(&json!({ "error": fault.cause, "help": fault.remedy, "line": number })),
                })
                .collect();
            console::print(lines.join("\n"))?;
            let refused = round.iter().zip(attacks).filter_map(|((number, _), attack)| Some((number, attack.err()?)));
            refusals.extend(refused.map(|(number, fault)| Fault { place: Some(format!("line {number}")), ..fault }));
        }
        let fault = match (refusals.len(), refusals.into_iter().next()) {
            (_, None) if asked > 0 => return Ok(()),
            (_, None) => Fault::new("the file holds no situation", "write one JSON object on each line"),
            (refused, Some(first)) => {
                let tally = format!("{refused} of {} refused", counted(asked, "situation", "situations"));
                Fault { cause: format!("{} ({tally})", first.cause), ..first }
            }
        };
        Err(fault.in_file(file).into())
    }
}
