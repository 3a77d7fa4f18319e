<?php

file_put_contents(getenv('ACCESS_LOG'), "$_SERVER[REQUEST_URI]\n", FILE_APPEND);

$path = (string) parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
$file = $_SERVER['DOCUMENT_ROOT'] . ($path === '/' ? '/index.php' : $path);
if (!is_file($file)) {
    http_response_code(404);
} elseif ($path === '/') {
    header('Location: /doku.php?id=start'); // As index.php does behind any other server.
} elseif (str_ends_with($file, '.php')) {
    define('DOKU_CONF', getenv('WIKI_FOLDER') . '/');
    session_save_path(DOKU_CONF . 'data/tmp');
    require $file;
} else {
    return false;
}
