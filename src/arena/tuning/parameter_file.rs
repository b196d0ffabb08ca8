//! The file of parameters, one a line, in the form of fishtest or OpenBench or from a spreadsheet.
//!
//! ```text
//! razor, 45, 0, 200, 10               name, start, lowest, highest, final step
//! razor, int, 45, 0, 200, 10, 0.002   with the type and the final learning rate
//! razor;45;0;200;2,5                  between other delimiters, a comma is a decimal mark
//! ```

use anyhow::{Context, Result, bail, ensure};

use super::parameter::Parameter;
use crate::formats::text;
use crate::rules::quote;

const MAX_PARAMETERS: usize = 500;
const MAX_NUMBER: f64 = 1e12;
const DEFAULT_RATE: f64 = 0.002;
const LINE_SYNTAX: &str = "NAME, START, LOWEST, HIGHEST, STEP";
/// How the heading of each column may begin, in the order of the columns.
const HEADINGS: [&[&str]; 7] = [
    &["name", "param"],
    &["type", "kind"],
    &["start", "init", "default", "value", "current"],
    &["low", "min"],
    &["high", "max"],
    &["step", "c_end"],
    &["rate", "learning", "r_end"],
];

pub(crate) fn read_parameters(content: &str) -> Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for (number, line) in text::numbered_lines(content) {
        let line = without_comment(line);
        add_line(&mut parameters, line).with_context(|| format!("line {number}"))?;
    }
    ensure!(
        !parameters.is_empty(),
        "it holds no parameters: write each as {LINE_SYNTAX}"
    );
    Ok(parameters)
}

/// A spreadsheet's error value, such as `#N/A` or `#REF!`, is a cell and no comment.
fn without_comment(line: &str) -> &str {
    let (cells, comment) = line.split_once('#').unwrap_or((line, ""));
    let word = comment
        .split([',', ';', '\t', ' '])
        .next()
        .unwrap_or_default();
    let is_cell = cells.ends_with([',', ';', '\t'])
        && (comment.starts_with("N/A") || word.ends_with(['!', '?']));
    if is_cell { line } else { cells }
}

fn add_line(parameters: &mut Vec<Parameter>, line: &str) -> Result<()> {
    let row = Row::split(line)?;
    if row.cells.is_empty() || (parameters.is_empty() && row.is_title()) {
        return row.check_headings();
    }
    let parameter = row.parameter()?;
    let name = &parameter.name;
    let is_new = (parameters.iter()).all(|other| !other.name.eq_ignore_ascii_case(name));
    ensure!(is_new, "{} is named twice", quote(name));
    ensure!(
        parameters.len() < MAX_PARAMETERS,
        "it is over the limit of {MAX_PARAMETERS} parameters"
    );
    parameters.push(parameter);
    Ok(())
}

struct Row {
    delimiter: u8,
    /// Without the empty ones at either end.
    cells: Vec<String>,
}

impl Row {
    /// The delimiter is whatever follows the first word.
    fn split(line: &str) -> Result<Self> {
        let line = line.replace(|space: char| space.is_whitespace() && space != '\t', " ");
        let line = line.replace('\u{2212}', "-");
        let is_delimiter = |character| ",;\t ".contains(character);
        let gap = line.trim_start_matches(|character| !is_delimiter(character));
        let gap = gap
            .split(|character| !is_delimiter(character))
            .next()
            .unwrap_or_default();
        let delimiter = b";,\t"
            .iter()
            .find(|&&delimiter| gap.contains(char::from(delimiter)));
        let delimiter = *delimiter.unwrap_or(&b' ');
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).delimiter(delimiter);
        let record = reader.from_reader(line.as_bytes()).into_records().next();
        let record = record.transpose()?.unwrap_or_default();
        // The CSV reader leaves the quotes on a cell that begins with a space.
        let cells = record
            .iter()
            .map(|cell| cell.trim().trim_matches('"').trim().to_owned());
        let mut cells: Vec<_> = cells.skip_while(String::is_empty).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if delimiter == b' ' {
            cells.retain(|cell| !cell.is_empty());
        }
        Ok(Self { delimiter, cells })
    }

    fn is_title(&self) -> bool {
        let numbers = self.cells.iter().filter(|cell| is_number(cell)).count();
        numbers < 3
            && !self
                .cells
                .get(1)
                .is_some_and(|cell| is_number(cell) || is_whole_type(cell).is_some())
    }

    fn check_headings(&self) -> Result<()> {
        let columns = self.cells.iter().filter_map(|cell| {
            let cell = cell.to_lowercase();
            let fits = |starts: &&[&str]| starts.iter().any(|start| cell.starts_with(start));
            HEADINGS.iter().position(fits)
        });
        let columns: Vec<_> = columns.collect();
        ensure!(
            columns.len() < 3 || columns.is_sorted(),
            "put the columns in the order {LINE_SYNTAX}"
        );
        Ok(())
    }

    fn parameter(&self) -> Result<Parameter> {
        if let Some(index) = self.cells.iter().position(String::is_empty) {
            bail!("cell {} is empty: write it as {LINE_SYNTAX}", index + 1);
        }
        let name = &self.cells[0];
        let is_forbidden =
            |character: char| character.is_control() || " \t,;=\"'".contains(character);
        ensure!(
            !name.contains(is_forbidden) && name.parse::<i64>().is_err(),
            "{} is not a name",
            quote(name)
        );
        let declared_whole = self.cells.get(1).and_then(|cell| is_whole_type(cell));
        let cells = &self.cells[1 + usize::from(declared_whole.is_some())..];
        let numbers = cells.iter().map(|cell| self.number(cell));
        let (start, lowest, highest, step, rate) = match numbers.collect::<Result<Vec<_>>>()?[..] {
            [start, lowest, highest, step] => (start, lowest, highest, step, DEFAULT_RATE),
            [start, lowest, highest, step, rate] => (start, lowest, highest, step, rate),
            _ => bail!("write it as {LINE_SYNTAX}"),
        };
        let is_whole =
            declared_whole.unwrap_or(cells[..3].iter().all(|cell| cell.parse::<i64>().is_ok()));
        ensure!(
            lowest < highest && (lowest..=highest).contains(&start),
            "{name} must start within its range"
        );
        ensure!(
            step > 0.0 && rate > 0.0,
            "the step and the rate of {name} must be above 0"
        );
        ensure!(
            rate < 1.0,
            "the learning rate of {name} is {rate}, and must be below 1: write decimals with a point"
        );
        ensure!(
            !is_whole || (lowest.fract(), highest.fract()) == (0.0, 0.0),
            "the range of {name} must be in whole numbers"
        );
        Ok(Parameter {
            name: name.clone(),
            is_whole,
            start,
            lowest,
            highest,
            step,
            rate,
        })
    }

    fn number(&self, cell: &str) -> Result<f64> {
        // Where semicolons separate the cells, a point too may mark thousands.
        let marks: &[char] = if self.delimiter == b';' {
            &[',', '.']
        } else {
            &[',']
        };
        let digits = cell.trim_start_matches(['-', '+']);
        let may_be_thousands = digits.split_once(marks).is_some_and(|(high, low)| {
            matches!(high.as_bytes(), [b'1'..=b'9', ..])
                && high.len() <= 3
                && low.len() == 3
                && low.parse::<u16>().is_ok()
        });
        ensure!(
            !may_be_thousands,
            "{} could be thousands or a decimal: write it without the mark, or with another digit",
            quote(cell)
        );
        let has_leading_zero =
            self.delimiter == b',' && matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
        ensure!(
            !has_leading_zero,
            "{} looks like the end of a number with a comma: write decimals with a point, and thousands with no mark",
            quote(cell)
        );
        let number = parse(cell).filter(|number| number.abs() <= MAX_NUMBER);
        number.with_context(|| format!("{} is not a number up to {MAX_NUMBER:e}", quote(cell)))
    }
}

fn parse(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

fn is_whole_type(cell: &str) -> Option<bool> {
    match &*cell.to_ascii_lowercase() {
        "int" => Some(true),
        "float" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        for content in [
            "razor, 45, -10, 200, 2.5",
            "razor;45;-10;200;2,5",
            "razor;INT;45;-10;200;2.5;0,002;;",
            "\"razor\",\"45\",\"-10\",\"200\",\"2,5\"",
            "\"razor\", \"45\", \"-10\", \"200\", \"2.5\"",
            "razor\t45\t-10\t200\t2,5\t",
            "razor   45  \u{2212}10\u{a0}200 2,5 # by hand",
            ";razor;45;-10;200;2,5\n;;;;;",
            "sep=,\nMargins of May 2026,,,,\n,,,,\nName,Start,Min,Max,Step\nrazor,45,-10,200,2.5,",
        ] {
            let read = read_parameters(content).unwrap();
            let lines: Vec<_> = read.iter().map(|one| one.line(one.start)).collect();
            assert_eq!(lines, ["razor, int, 45, -10, 200, 2.5, 0.002"], "{content}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (content, cause) in [
            ("razor,45,,200,300,0.002", "cell 3 is empty"),
            ("razor\t45\t0\t200\t\t0.002", "cell 5 is empty"),
            (",45,0,200,10,0.002", "not a name"),
            ("razor,45,0,200,2,#N/A", "not a number"),
            ("razor,45,0,200,2,5", "below 1"),
            ("razor,0,0,1,000,10", "end of a number"),
            ("razor;0;0;1.000;10", "thousands"),
            ("razor\t0\t0\t1,000\t10", "thousands"),
            ("name,start,step,min,max\nrazor,5,1,9,20", "order"),
            ("razor, 45\nlmr, 1, 0, 9, 1", "line 1"),
            ("razor, x, 0, 9, 1\nlmr, 1, 0, 9, 1", "line 1"),
            ("lmr, 1, 0, 9, 1\nrazor", "line 2"),
        ] {
            let error = format!("{:#}", read_parameters(content).unwrap_err());
            assert!(error.contains(cause), "{content}: {error}");
        }
    }
}
