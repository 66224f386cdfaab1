//! The library in the terms that cross to JavaScript cheaply: numbers, arrays of them, and JSON.
//!
//! `packaging/npm/src` checks the arguments and gives the interface its shape. No rule is here or there.

use std::cell::RefCell;
use std::rc::Rc;

use hillwright::{Battlefield, Cell, Direction, Finding, Movement, reports};
use hillwright_engine::grid::Grid;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn widest_choke_limit() -> u32 {
    hillwright::Tactics::WIDEST_LIMIT
}

/// The files that a map names.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }
}

#[wasm_bindgen]
pub struct Field(Rc<RefCell<Battlefield>>);

fn listed(findings: &[Finding]) -> String {
    findings.iter().map(reports::finding).collect::<Value>().to_string()
}

#[wasm_bindgen]
impl Field {
    #[wasm_bindgen(constructor)]
    pub fn new(map: Vec<u8>, files: Files) -> Result<Self, JsError> {
        Ok(Self(Rc::new(Battlefield::parse_with(map, files.0)?.into())))
    }

    pub fn about(&self) -> String {
        let field = self.0.borrow();
        let profiles: Vec<&str> = field.profiles().iter().map(|profile| profile.name()).collect();
        json!({"width": field.size().0, "depth": field.size().1, "tileSize": field.tile_size(), "profiles": profiles})
            .to_string()
    }

    pub fn findings(&self) -> String {
        listed(&self.0.borrow().findings())
    }

    pub fn advice(&self) -> String {
        listed(&self.0.borrow().advice())
    }

    pub fn text(&self) -> String {
        self.0.borrow().text()
    }

    pub fn standing_height(&self, x: i32, z: i32) -> Option<f32> {
        self.0.borrow().standing_height(Cell::new(x, z))
    }

    pub fn is_ramp(&self, x: i32, z: i32) -> bool {
        self.0.borrow().is_ramp(Cell::new(x, z))
    }

    /// `side` counts clockwise from east.
    pub fn edge_level(&self, x: i32, z: i32, side: usize) -> Option<i8> {
        Some(self.0.borrow().edge_level(Cell::new(x, z), *Direction::SIDES.get(side)?)?.0)
    }

    pub fn ground(&self, x: i32, z: i32) -> Option<u8> {
        self.0.borrow().ground(Cell::new(x, z))
    }

    pub fn set_ground(&self, x: i32, z: i32, king_wen: Option<u8>) -> Result<(), JsError> {
        Ok(self.0.borrow_mut().set_ground(Cell::new(x, z), king_wen)?)
    }

    pub fn unit(&self, profile: &str, player: Option<u32>) -> Option<Unit> {
        let field = self.0.borrow();
        let movement =
            player.map_or_else(|| field.movement(profile), |player| field.movement_for_player(profile, player))?;
        Some(Unit { field: self.0.clone(), movement })
    }
}

/// A movement that follows its field.
#[wasm_bindgen]
pub struct Unit {
    field: Rc<RefCell<Battlefield>>,
    movement: Movement,
}

impl Unit {
    fn current(&mut self) -> &Movement {
        self.field.borrow().update(&mut self.movement);
        &self.movement
    }

    /// Row by row.
    fn for_cells<T>(&self, value: impl Fn(Cell) -> T) -> Vec<T> {
        let (width, depth) = self.field.borrow().size();
        (0..depth).flat_map(|z| (0..width).map(move |x| Cell::new(x, z))).map(value).collect()
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct FlowField {
    pub costs: Vec<f64>,
    pub directions: Vec<i8>,
}

#[wasm_bindgen]
impl Unit {
    pub fn can_stand(&mut self, x: i32, z: i32) -> bool {
        self.current().can_stand(Cell::new(x, z))
    }

    pub fn can_step(&mut self, x: i32, z: i32, to_x: i32, to_z: i32) -> bool {
        self.current().can_step(Cell::new(x, z), Cell::new(to_x, to_z))
    }

    /// `None` if the step is refused.
    pub fn step_cost(&mut self, x: i32, z: i32, to_x: i32, to_z: i32) -> Option<f64> {
        self.current().step(Cell::new(x, z), Cell::new(to_x, to_z)).ok()
    }

    pub fn refusal(&mut self, x: i32, z: i32, to_x: i32, to_z: i32) -> Option<String> {
        self.current().step(Cell::new(x, z), Cell::new(to_x, to_z)).err().map(|refusal| refusal.code().into())
    }

    pub fn route(&mut self, x: i32, z: i32, to_x: i32, to_z: i32) -> String {
        reports::route(&self.current().route(Cell::new(x, z), Cell::new(to_x, to_z))).to_string()
    }

    pub fn reachable_from(&mut self, x: i32, z: i32) -> Vec<u8> {
        let reached = self.current().reachable_from(Cell::new(x, z));
        let mut cells = Grid::filled(self.movement.landscape.area(), 0);
        reached.draw(&mut cells, |cell, ()| *cell = 1);
        cells.values().to_vec()
    }

    pub fn flow(&mut self, x: i32, z: i32) -> FlowField {
        let flow = self.current().flow(Cell::new(x, z));
        FlowField {
            costs: self.for_cells(|cell| flow.cost(cell).unwrap_or(f64::INFINITY)),
            directions: self.for_cells(|cell| flow.direction(cell).map_or(-1, |way| way as i8)),
        }
    }

    pub fn tactics(&mut self, widest_choke: Option<u32>) -> String {
        json!(hillwright::Tactics::of(self.current(), widest_choke)).to_string()
    }
}
