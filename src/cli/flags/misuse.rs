//! Flags that cannot be followed, as a value. The command line and Python each spell their names.

use std::fmt;

#[derive(Clone, Debug, thiserror::Error)]
pub struct Misuse {
    /// Without its dashes, and perhaps with a value after a space, as are the others.
    flag: String,
    fault: String,
    others: Vec<String>,
}

impl Misuse {
    fn new(flag: &str, fault: &str, others: &[&str]) -> Misuse {
        Misuse { flag: flag.into(), fault: fault.into(), others: others.iter().map(|&other| other.into()).collect() }
    }

    /// Any one of the others would do.
    pub fn needs(flag: &str, others: &[&str]) -> Misuse {
        Misuse::new(flag, " needs ", others)
    }

    pub fn contradicts(flag: &str, other: &str) -> Misuse {
        Misuse::new(flag, " contradicts ", &[other])
    }

    pub fn invalid(flag: &str, cause: impl fmt::Display) -> Misuse {
        Misuse::new(flag, &format!(": {cause}"), &[])
    }

    pub fn spelt(&self, spell: impl Fn(&str) -> String) -> String {
        let others: Vec<_> = self.others.iter().map(|other| spell(other)).collect();
        format!("{}{}{}", spell(&self.flag), self.fault, others.join(" or "))
    }
}

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(|flag| format!("--{flag}")))
    }
}
