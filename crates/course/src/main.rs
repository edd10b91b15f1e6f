//! Prints the course as the site's `course.json`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match course::read(&course::root()) {
        Ok(course) => {
            println!("{}", serde_json::to_string(&course).expect("every map in a course has string keys"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
