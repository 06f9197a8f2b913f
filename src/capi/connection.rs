//! The one way to ask for a dual construction.

use crate::geometry::Connection;
use crate::{Error, Result};

/// Which coordinates a construction is straight in: a `BREGMAN_CONNECTION_*` constant. Points are
/// given and returned in theta for both.
pub type bregman_connection = u32;

/// Geodesics and flats that are straight in theta.
pub const BREGMAN_CONNECTION_PRIMAL: bregman_connection = 0;
/// Geodesics and flats that are straight in eta. A point whose eta underflows may give
/// BREGMAN_ERROR_UNREPRESENTABLE.
pub const BREGMAN_CONNECTION_DUAL: bregman_connection = 1;

/// The connection that C names.
#[inline(always)]
pub(crate) fn connection(connection: bregman_connection) -> Result<Connection> {
    match connection {
        BREGMAN_CONNECTION_PRIMAL => Ok(Connection::Primal),
        BREGMAN_CONNECTION_DUAL => Ok(Connection::Dual),
        _ => Err(Error::UnknownConstant),
    }
}
