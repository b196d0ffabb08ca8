//! The routes of the page's files.

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::services::ServeDir;

use super::site_files::SiteFiles;
use crate::web::assets::{self, CONFIGURATION, INDEX, PageConfiguration};

pub(super) fn embedded() -> Router {
    configuration(with_rooms(false)).fallback_service(get(embedded_file))
}

pub(super) fn for_watching() -> Router {
    let content = PageConfiguration {
        thinks_in_browser: false,
        server: None,
        watches_match: true,
    };
    configuration(content).fallback_service(get(embedded_file))
}

pub(super) fn of_site(files: SiteFiles) -> Router {
    configuration(with_rooms(true))
        .fallback_service(ServeDir::with_backend(files.folder.clone(), files))
}

/// Replaces a site's own configuration, so that the page uses this server's rooms.
fn with_rooms(thinks_in_browser: bool) -> PageConfiguration {
    PageConfiguration {
        thinks_in_browser,
        server: Some("./".into()),
        watches_match: false,
    }
}

fn configuration(content: PageConfiguration) -> Router {
    let response = (
        [(header::CONTENT_TYPE, "application/json")],
        content.to_json(),
    );
    Router::new().route(&format!("/{CONFIGURATION}"), get(response))
}

async fn embedded_file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => INDEX,
        path => path,
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    match assets::find(path) {
        Some(content) => ([(header::CONTENT_TYPE, kind.as_ref())], content).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such file\n").into_response(),
    }
}
