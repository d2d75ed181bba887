//! The command line. The doc comments of its commands and flags are the text of `--help`.

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use libretranslate_mcp_component::document::Flavor;
use std::path::PathBuf;

/// How a client's config may name the home folder at the start of a path.
const HOME_SPELLINGS: [&str; 5] = ["~", "$HOME", "${HOME}", "${userHome}", "%USERPROFILE%"];

const SETTINGS: &str = "\
Settings (environment variables):
  LIBRETRANSLATE_URL         The instance, and the only host reached [http://localhost:5000]
  LIBRETRANSLATE_API_KEY     Its key, if it wants one
  LIBRETRANSLATE_TIMEOUT_MS  One request to it [60000]
  LIBRETRANSLATE_CONCURRENCY Requests in flight to it, over all calls [4]
  CALL_TIMEOUT_MS            One tool call; 0 for no limit [50000]
  TRANSPORT                  stdio or http, when no command is given [stdio]
  HOST, PORT                 Where serve listens [127.0.0.1, 8787]
  AUTH_TOKEN                 The bearer token that /mcp wants
  OAUTH_ISSUER               For signing in: the identity provider's URL
  OAUTH_RESOURCE             This server's public URL
  OAUTH_JWKS_FILE            The provider's public keys; or OAUTH_JWKS, with the keys themselves
  OAUTH_WRITE_SCOPE          The scope that the tools that write ask for
  ALLOWED_ORIGINS            Browser origins, separated by commas
  MAX_BODY_BYTES             The largest request [1048576]
  MEMORY_BUDGET_MB           The memory that large calls share [256]
  HTTPS_PROXY, NO_PROXY      A proxy on the way to LibreTranslate; also HTTP_PROXY
  TOOLS                      all or compact, as --tools [all]
  LOG_LEVEL                  debug, info, warn or error [info]

Exit codes: 0 done, 1 failed or out of sync, 2 usage or configuration, 130 interrupted.";

/// A private, sandboxed MCP server for LibreTranslate. With no command, it speaks MCP over stdio.
#[derive(Parser)]
#[command(name = "libretranslate-mcp", version, after_help = SETTINGS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args, Clone, Default)]
pub struct Flags {
    /// The one folder that may be read and written
    #[arg(long, global = true, visible_alias = "cwd", value_name = "DIR")]
    #[arg(value_parser = PathBufValueParser::new().map(expand_home))]
    pub project: Option<PathBuf>,
    /// The locale project's config, inside that folder
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().map(expand_home))]
    pub config: Option<PathBuf>,
    /// Offer the tools that translate files in that folder
    #[arg(long, global = true)]
    pub allow_spend: bool,
    /// Which tools to list; compact leaves out those that overlap [default: all]
    #[arg(long, global = true, value_parser = ["all", "compact"], value_name = "LIST")]
    pub tools: Option<String>,
}

impl Flags {
    /// For a command that works on the current folder unless another is named.
    pub fn in_a_folder(self) -> Self {
        Self { project: self.project.or(Some(".".into())), ..self }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Speak MCP over HTTP, on HOST and PORT
    Serve,
    #[command(flatten)]
    Terminal(Box<Terminal>),
}

// Only the command that is named has its flags built, so that a server's start pays for none.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Terminal {
    /// Translate TEXT, standard input or a file
    Translate(Translate),
    /// Check the settings, LibreTranslate and the project, and say how to mend each
    Doctor,
    /// Write the component and a Spin manifest into DIR
    Export(Export),
    /// Find the folder's catalogs, write a config for them, and record what is there
    Init(Init),
    /// Report each locale's coverage; exit 1 on missing, stale or broken entries
    Check(Check),
    /// Record the translations that the lock lacks, as people's and as current
    Baseline(ReportOptions),
    /// Show each machine translation, and approve, edit or reject it
    Review(Review),
    /// Translate what is missing or stale
    Sync(SyncOptions),
}

#[derive(Args)]
pub struct Translate {
    /// The languages to translate to, separated by commas: de, pt-BR, German
    #[arg(long, value_name = "LANGUAGES", required = true)]
    pub to: Vec<String>,
    /// The language of the text [default: detected]
    #[arg(long, value_name = "LANGUAGE")]
    pub from: Option<String>,
    /// How the text is written [default: text, or by the file's ending]
    #[arg(long, value_parser = ["text", "html", "markdown"])]
    pub format: Option<String>,
    /// A file or a folder to translate. One text file into one language is printed; all else is written beside its source
    #[arg(long, value_name = "PATH", conflicts_with = "text")]
    pub file: Option<PathBuf>,
    /// The file or folder to write. It may hold {locale}
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Replace an output that exists
    #[arg(long)]
    pub overwrite: bool,
    /// A glossary, as a project has it [default for --file: the project's]
    #[arg(long, value_name = "FILE")]
    pub glossary: Option<PathBuf>,
    /// The site's kind of Markdown [default: judged from the ending and the text]
    #[arg(long, value_parser = Flavor::NAMES, ignore_case = true)]
    pub flavor: Option<String>,
    /// The fields of front matter to translate, separated by commas [default: none]
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub front_matter: Option<Vec<String>>,
    /// The text [default: standard input]
    pub text: Option<String>,
}

#[derive(Args)]
pub struct Export {
    /// The folder to write into
    pub dir: PathBuf,
    /// Replace a spin.toml that was edited
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Init {
    /// The source locale [default: found]
    #[arg(long, visible_alias = "from", value_name = "LOCALE")]
    pub source: Option<String>,
    /// The target locales, separated by commas [default: found]
    #[arg(long, visible_alias = "to", value_name = "LOCALES", value_delimiter = ',')]
    pub targets: Option<Vec<String>>,
    /// The catalogs' format [default: found]
    #[arg(long)]
    pub format: Option<String>,
    /// Where the catalogs are, such as locales/{locale}.json [default: found]
    #[arg(long)]
    pub pattern: Option<String>,
    /// Also cover pages of documentation that have no translations yet
    #[arg(long)]
    pub docs: bool,
    /// Replace an existing config
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Check {
    /// What makes it exit 1, separated by commas [default: missing,stale,broken]
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    #[arg(value_parser = ["missing", "stale", "broken", "unreviewed"])]
    pub fail_on: Option<Vec<String>>,
    #[command(flatten)]
    pub report: ReportOptions,
}

#[derive(Args)]
pub struct SyncOptions {
    /// Say what would be translated, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Only these keys, separated by commas. Write a comma inside a key as \,
    #[arg(long)]
    pub keys: Option<Vec<String>>,
    /// Leave stale keys as they are
    #[arg(long)]
    pub missing_only: bool,
    #[command(flatten)]
    pub report: ReportOptions,
}

#[derive(Args)]
pub struct ReportOptions {
    /// Only these locales, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub locales: Option<Vec<String>>,
    /// Only these sets, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub sets: Option<Vec<String>>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Review {
    /// Only these locales, separated by commas
    #[arg(long, visible_alias = "locale", value_delimiter = ',')]
    pub locales: Option<Vec<String>>,
    /// Only these sets, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub sets: Option<Vec<String>>,
    /// Which entries to show. To approve a broken one accepts its finding
    #[arg(long, default_value = "unreviewed", value_parser = ["unreviewed", "stale", "broken", "missing"])]
    pub state: String,
}

/// An MCP client starts the server without a shell, so nothing has expanded `~` or `$HOME`. A path
/// that exists as it is written stays.
fn expand_home(path: PathBuf) -> PathBuf {
    let below_home = HOME_SPELLINGS.iter().find_map(|home| path.strip_prefix(home).ok());
    match (below_home, std::env::home_dir()) {
        (Some(below_home), Some(home)) if !path.exists() => home.join(below_home),
        _ => path,
    }
}
