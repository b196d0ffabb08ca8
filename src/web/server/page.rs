//! The routes of the page's files.

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::services::ServeDir;

use super::site_files::SiteFiles;
use crate::web::assets::{self, CONFIGURATION, INDEX, PageConfiguration};

pub(super) fn embedded() -> Router {
    configuration(with_rooms(PageConfiguration::default())).fallback_service(get(embedded_file))
}

pub(super) fn for_watching() -> Router {
    let content = PageConfiguration {
        watches_match: true,
        ..PageConfiguration::default()
    };
    configuration(content).fallback_service(get(embedded_file))
}

/// The site's configuration is read for each request, since a new release may replace the site.
pub(super) fn of_site(files: SiteFiles) -> Router {
    let path = files.folder.join(CONFIGURATION);
    let read = async move || {
        let own = tokio::fs::read(&path).await.unwrap_or_default();
        json(&with_rooms(PageConfiguration {
            thinks_in_browser: true,
            ..serde_json::from_slice(&own).unwrap_or_default()
        }))
    };
    Router::new()
        .route(&format!("/{CONFIGURATION}"), get(read))
        .fallback_service(ServeDir::with_backend(files.folder.clone(), files))
}

/// Has the page use this server's rooms.
fn with_rooms(content: PageConfiguration) -> PageConfiguration {
    let server = Some("./".into());
    PageConfiguration { server, ..content }
}

fn configuration(content: PageConfiguration) -> Router {
    Router::new().route(&format!("/{CONFIGURATION}"), get(json(&content)))
}

fn json(content: &PageConfiguration) -> ([(header::HeaderName, &'static str); 1], String) {
    (
        [(header::CONTENT_TYPE, "application/json")],
        content.to_json(),
    )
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
