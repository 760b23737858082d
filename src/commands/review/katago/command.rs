//! The command that starts the analysis engine, with a configuration if the user gives none.

use std::io::Write;
use std::path::Path;

use crate::corpus::input::Temporary;
use crate::game::engine::{EngineError, words_of};

/// Enough positions at once to fill the batches of a graphics card.
const ANALYSIS_THREADS: usize = 16;

pub struct AnalysisCommand {
    pub words: Vec<String>,
    _configuration: Option<Temporary>,
}

/// For an engine that cannot be started.
pub fn with_advice(EngineError(failure): EngineError) -> EngineError {
    EngineError(format!(
        "{failure}. Get KataGo from https://github.com/lightvector/KataGo/releases and a network from \
         https://katagotraining.org/networks, and give --engine 'katago analysis -model FILE'"
    ))
}

impl AnalysisCommand {
    pub fn new(command: &str, threads: usize) -> Result<AnalysisCommand, EngineError> {
        let mut words = words_of(command)?;
        let has = |wanted: &str| words[1..].iter().any(|word| word == wanted);
        if has("gtp") && !has("analysis") {
            let advice = "review needs KataGo's analysis engine, as in 'katago analysis -model FILE'";
            return Err(EngineError(format!("`{command}` speaks GTP; {advice}")));
        }
        // Behind another program, such as ssh, the words and the files may mean anything.
        if bare_name(&words[0]).to_lowercase().starts_with("katago") {
            check_words_of_katago(&words)?;
        }
        if !has("analysis") || has("-config") {
            return Ok(AnalysisCommand { words, _configuration: None });
        }
        let text = configuration(threads, &words);
        let written = Temporary::private().and_then(|(mut file, path)| file.write_all(text.as_bytes()).map(|()| path));
        let file = written.map_err(|error| EngineError(format!("cannot write the engine's configuration: {error}")))?;
        words.extend(["-config".to_owned(), file.path().display().to_string()]);
        Ok(AnalysisCommand { words, _configuration: Some(file) })
    }

    pub fn program_name(&self) -> String {
        bare_name(&self.words[0])
    }

    pub fn network_name(&self) -> Option<String> {
        let file = self.words.iter().skip_while(|&word| word != "-model").nth(1)?;
        Some(bare_name(file).trim_end_matches(".gz").trim_end_matches(".bin").trim_end_matches(".txt").to_owned())
    }
}

/// KataGo's own messages for these slips are lost among its other lines.
fn check_words_of_katago(words: &[String]) -> Result<(), EngineError> {
    if words.get(1).is_some_and(|word| word == "-model" || word == "-config") {
        return Err(EngineError(format!("the word `analysis` is missing after `{}`", words[0])));
    }
    for [flag, file] in words.array_windows() {
        if matches!(&**flag, "-model" | "-config") && !Path::new(file).is_file() {
            return Err(EngineError(format!("the engine's {flag} names `{file}`, and there is no such file")));
        }
    }
    Ok(())
}

/// Without its folders, which do not belong in a record that may be shared.
fn bare_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// KataGo refuses a setting that it is told in two ways, so those that the `words` give are left out.
fn configuration(threads: usize, words: &[String]) -> String {
    let overrides = words.array_windows().filter(|[flag, _]| flag == "-override-config");
    let given = overrides.flat_map(|[_, list]| list.split(',')).filter_map(|setting| setting.split('=').next());
    let mut given: Vec<_> = given.map(|name| name.trim().trim_end_matches("PerAnalysisThread")).collect();
    if words.iter().any(|word| word == "-analysis-threads") {
        given.push("numAnalysisThreads");
    }
    let settings = [
        ("numSearchThreads", 1),
        ("nnMaxBatchSize", ANALYSIS_THREADS),
        // Only the build for the CPU reads this.
        ("numEigenThreadsPerModel", threads),
        // KataGo's own choice grows to several gigabytes, and positions are seldom met again after their game.
        ("nnCacheSizePowerOfTwo", 18),
        ("numAnalysisThreads", ANALYSIS_THREADS.max(threads)),
    ];
    let wanted = settings.iter().filter(|(name, _)| !given.contains(name));
    wanted.map(|(name, value)| format!("{name} = {value}\n")).collect()
}
