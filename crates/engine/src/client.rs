use store::{Protocol, Session};

/// The state of one connection.
#[derive(Debug, Default)]
pub struct Client {
    pub(crate) session: Session,
}

impl Client {
    pub fn protocol(&self) -> Protocol {
        self.session.protocol
    }

    pub fn set_protocol(&mut self, protocol: Protocol) {
        self.session.protocol = protocol;
    }

    /// The selected database.
    pub fn db(&self) -> usize {
        self.session.db
    }
}
