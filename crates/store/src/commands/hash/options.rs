//! The arguments of the commands that take `FIELDS numfields …`. Each group of them has its own
//! grammar and its own words for the same mistakes.

use crate::args::Keyword;
use crate::commands::expiry::TimeUnit;
use crate::{Args, CommandError, CommandResult};

/// Redis keeps a field's expiry in 46 bits.
const LATEST_EXPIRY_MS: i64 = (1 << 46) - 1;

pub(super) type Words<'a> = &'a [&'a [u8]];

/// Reads a field's expiry, as Unix milliseconds.
pub(super) fn read_deadline(unit: TimeUnit, args: &mut Args, now_ms: i64) -> CommandResult<i64> {
    let amount = args.integer()?;
    if amount < 0 {
        return Err(CommandError::NegativeExpireTime);
    }
    let at = unit.deadline(amount, now_ms)?;
    if at > LATEST_EXPIRY_MS { Err(CommandError::InvalidExpireTime) } else { Ok(at) }
}

/// Reads `FIELDS numfields field…` where nothing else may stand: HTTL, HPERSIST and HGETDEL.
pub(super) fn only_fields(mut args: Args<'_>) -> CommandResult<Words<'_>> {
    if !args.accept("FIELDS") {
        return Err(CommandError::FieldsMisplaced);
    }
    let count = args.integer_from(1, CommandError::FieldCountNotPositive)?;
    if count == args.len() as i64 { Ok(args.rest()) } else { Err(CommandError::FieldCountMismatch) }
}

/// Reads `numfields` and then that many groups of `width` words.
fn counted<'a>(args: &mut Args<'a>, width: i64, bad_count: CommandError) -> CommandResult<Words<'a>> {
    let count = args.integer_from(1, bad_count.clone())?;
    if count > i32::MAX.into() {
        return Err(bad_count);
    }
    args.take(count * width).map_err(|_| CommandError::TooFewFields)
}

/// When HEXPIRE applies a new expiry.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Condition {
    Lasting,
    Expiring,
    Later,
    Sooner,
}

impl Condition {
    pub fn allows(self, held: Option<i64>, new: i64) -> bool {
        match self {
            Self::Lasting => held.is_none(),
            Self::Expiring => held.is_some(),
            Self::Later => held.is_some_and(|held| new > held),
            Self::Sooner => held.is_none_or(|held| new < held),
        }
    }
}

/// Reads what follows the time in HEXPIRE and its kin, in any order.
pub(super) fn condition_and_fields(mut args: Args<'_>) -> CommandResult<(Option<Condition>, Words<'_>)> {
    let (mut condition, mut is_ambiguous, mut fields) = (None, false, None);
    while let Some(word) = args.optional() {
        let named = match &*Keyword::new(word) {
            b"FIELDS" if fields.is_some() => return Err(CommandError::FieldsRepeated),
            b"FIELDS" if args.len() < 2 => return Err(CommandError::FieldsCutShort),
            b"FIELDS" => {
                fields = Some(counted(&mut args, 1, CommandError::NumFieldsNotPositive)?);
                continue;
            }
            b"NX" => Condition::Lasting,
            b"XX" => Condition::Expiring,
            b"GT" => Condition::Later,
            b"LT" => Condition::Sooner,
            _ => return Err(CommandError::UnknownArgument(word.into())),
        };
        is_ambiguous |= condition.replace(named).is_some_and(|earlier| earlier != named);
    }
    let fields = fields.ok_or(CommandError::FieldsMissing)?;
    if is_ambiguous { Err(CommandError::SeveralConditions) } else { Ok((condition, fields)) }
}

/// What HGETEX or HSETEX does to the expiry of its fields.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expiry {
    Keep,
    Clear,
    At(i64),
}

/// The options of HGETEX and HSETEX, which come in any order.
#[derive(Default)]
pub(super) struct Options<'a> {
    pub expiry: Option<Expiry>,
    /// FXX is `true` and FNX is `false`.
    pub fields_must_exist: Option<bool>,
    /// For HSETEX, names and values alternate.
    pub fields: Words<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Get,
    Set,
}

impl<'a> Options<'a> {
    pub fn parse(mut args: Args<'a>, access: Access, now_ms: i64) -> CommandResult<Self> {
        let mut options = Self::default();
        while let Some(word) = args.optional() {
            match (&*Keyword::new(word), access) {
                (b"FIELDS", _) if !options.fields.is_empty() => return Err(CommandError::FieldsRepeated),
                (b"FIELDS", _) if args.is_empty() => return Err(CommandError::WrongArity),
                (b"FIELDS", Access::Get) => {
                    options.fields = counted(&mut args, 1, CommandError::InvalidFieldCount)?
                }
                (b"FIELDS", Access::Set) => {
                    options.fields = counted(&mut args, 2, CommandError::InvalidFieldCount)?
                }
                (keyword @ (b"FXX" | b"FNX"), Access::Set) => {
                    if options.fields_must_exist.replace(keyword == b"FXX").is_some() {
                        return Err(CommandError::SeveralFieldConditions);
                    }
                }
                (b"PERSIST", Access::Get) => *options.expiry_slot(access)? = Some(Expiry::Clear),
                (b"KEEPTTL", Access::Set) => *options.expiry_slot(access)? = Some(Expiry::Keep),
                (keyword, _) => {
                    let unit =
                        TimeUnit::named(keyword).ok_or_else(|| CommandError::UnknownArgument(word.into()))?;
                    let slot = options.expiry_slot(access)?;
                    if args.is_empty() {
                        return Err(CommandError::ExpireTimeMissing);
                    }
                    *slot = Some(Expiry::At(read_deadline(unit, &mut args, now_ms)?));
                }
            }
        }
        if options.fields.is_empty() { Err(CommandError::FieldsMissing) } else { Ok(options) }
    }

    /// Only one option may speak of expiry.
    fn expiry_slot(&mut self, access: Access) -> CommandResult<&mut Option<Expiry>> {
        match (self.expiry, access) {
            (None, _) => Ok(&mut self.expiry),
            (_, Access::Get) => Err(CommandError::SeveralFieldExpiries("PERSIST")),
            (_, Access::Set) => Err(CommandError::SeveralFieldExpiries("KEEPTTL")),
        }
    }
}
