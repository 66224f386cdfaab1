//! Results as JSON, in the one form that the command line and the npm package both give.

use hillwright_engine::{Finding, NoRoute, Route};
use serde_json::{Value, json};

pub fn finding(finding: &Finding) -> Value {
    json!({
        "rule": finding.rule,
        "severity": finding.severity,
        "cell": finding.cell.unwrap_or_default(),
        "path": finding.path(),
        "line": finding.line,
        "message": finding.message,
    })
}

pub fn route(found: &Result<Route, NoRoute>) -> Value {
    match found {
        Ok(route) => json!({"reachable": true, "cost": route.cost, "length": route.length, "cells": route.cells}),
        Err(stop) => {
            json!({"reachable": false, "reason": stop.reason.code(), "cell": stop.nearest, "message": stop.to_string()})
        }
    }
}
