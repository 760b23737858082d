//! All that `stats` says: its table, and what the figures rest on.

use std::io::{self, Write};

use anyhow::Result;

use super::{
    GroupTable, KeptList, describe_coverage, describe_depths, describe_pool, describe_rescoring, write_overview,
};
use crate::cli::flags::formats::Format;
use crate::cli::report::html::{About, render_stats};
use crate::cli::report::listing::Width;
use crate::cli::report::selection::FileNames;
use crate::commands::stats::{Statistics, StatsOptions};
use crate::corpus::groups::Ranking;

pub struct StatsReport<'a> {
    figures: &'a Statistics,
    ranking: Ranking,
    /// Which games a sweep has.
    coverage: Option<String>,
    /// What became of the results on new terms.
    rescoring: Option<String>,
    /// What the figures put together that is not alike.
    pool: Option<String>,
}

impl<'a> StatsReport<'a> {
    pub fn new(figures: &'a Statistics, options: &StatsOptions, ranking: Ranking) -> StatsReport<'a> {
        let sums = &figures.sums;
        StatsReport {
            figures,
            ranking,
            coverage: figures.is_sweep.then(|| describe_coverage(&sums.sweep, options.rules)),
            rescoring: describe_rescoring(figures, options),
            pool: if figures.is_sweep { describe_pool(&sums.sweep.pool) } else { describe_depths(&sums.overview) },
        }
    }

    pub fn table(&self) -> GroupTable<'a> {
        GroupTable::of_results(self.figures, &self.ranking)
    }

    pub fn page(&self, about: About) -> Result<String> {
        let remarks: Vec<_> = self.coverage.iter().chain(&self.pool).cloned().collect();
        Ok(render_stats(about, self.figures, &self.ranking, self.rescoring.as_deref(), &remarks)?)
    }

    pub fn write_text(&self, width: Width, out: &mut impl Write) -> io::Result<()> {
        let table = self.table();
        match table.keys.is_empty() {
            true => write_overview(&self.figures.sums.overview, self.figures.grouping.side.player(), width, out)?,
            false => table.listing(usize::MAX).write_text(width, "", out)?,
        }
        for remark in self.rescoring.iter().chain(&self.pool) {
            writeln!(out)?;
            width.write_paragraph(remark, out)?;
        }
        if let Some(kept) = KeptList::new(self.figures, FileNames::WithFolders) {
            writeln!(out)?;
            kept.write_text(width, out)?;
        }
        Ok(())
    }

    /// For the summary. Text has said what was pooled or rescored, and rows have no place for sentences.
    pub fn write_what_is_unsaid(&self, format: Format, width: Width, out: &mut impl Write) -> io::Result<()> {
        let unsaid = self.rescoring.iter().chain(&self.pool).filter(|_| format != Format::Text);
        self.coverage.iter().chain(unsaid).try_for_each(|remark| width.write_paragraph(remark, out))?;
        let kept = KeptList::new(self.figures, FileNames::WithFolders).filter(|_| format.encoding().is_some());
        kept.map_or(Ok(()), |kept| kept.write_text(width, out))
    }
}
