//! The library's errors as the package's exceptions.

use std::any::Any;
use std::error::Error as _;

use pyo3::PyErr;
use pyo3::exceptions::PyTypeError;
use sgfkit::errors::RunErrorKind;
use sgfkit::{RunError, query};

pyo3::import_exception!(sgfkit._errors, CountError);
pyo3::import_exception!(sgfkit._errors, IllegalMoveError);
pyo3::import_exception!(sgfkit._errors, InputError);
pyo3::import_exception!(sgfkit._errors, InternalError);
pyo3::import_exception!(sgfkit._errors, NoGamesError);
pyo3::import_exception!(sgfkit._errors, NotFoundError);
pyo3::import_exception!(sgfkit._errors, OptionError);
pyo3::import_exception!(sgfkit._errors, ReadError);
pyo3::import_exception!(sgfkit._errors, RewriteError);
pyo3::import_exception!(sgfkit._errors, SettingsError);
pyo3::import_exception!(sgfkit._errors, StoppedError);

pub fn of_run(error: RunError) -> PyErr {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    let message = causes.fold(error.to_string(), |message, cause| format!("{message}: {cause}"));
    match error.kind() {
        RunErrorKind::NotFound => NotFoundError::new_err(message),
        RunErrorKind::NoGames => NoGamesError::new_err(message),
        RunErrorKind::Settings => SettingsError::new_err(message),
        RunErrorKind::Refused => OptionError::new_err(message),
        RunErrorKind::Stopped => StoppedError::new_err(message),
        _ => InputError::new_err(message),
    }
}

pub fn of_read(error: sgfkit::ReadError) -> PyErr {
    let message = error.to_string();
    match error {
        sgfkit::ReadError::Unreadable { file, number, finding, .. } => {
            ReadError::new_err((message, file, number, finding.line, finding.code.name()))
        }
        _ => InputError::new_err(message),
    }
}

/// An unknown name is a `TypeError`, as it is for any function.
pub fn of_option(error: query::OptionError) -> PyErr {
    match error {
        query::OptionError::Unknown(message) => PyTypeError::new_err(message),
        query::OptionError::Invalid(message) => OptionError::new_err(message),
    }
}

pub fn of_panic(panic: Box<dyn Any + Send>) -> PyErr {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    InternalError::new_err(format!("sgfkit has a bug: {}", message.unwrap_or("it panicked")))
}
