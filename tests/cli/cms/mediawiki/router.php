<?php

// Without this, PHP's own server would hand every unknown path to index.php, as no other does.

file_put_contents(getenv('ACCESS_LOG'), "$_SERVER[REQUEST_URI]\n", FILE_APPEND);

$path = (string) parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if (str_starts_with($path, '/index.php')) {
    require __DIR__ . '/../page_cache.php';
    use_page_cache();
    return false;
}
if (file_exists($_SERVER['DOCUMENT_ROOT'] . $path)) {
    return false;
}
http_response_code(404);
