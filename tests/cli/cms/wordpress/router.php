<?php

// Does for PHP's own server what the usual .htaccess does: all but real files go to index.php.

file_put_contents(getenv('ACCESS_LOG'), "$_SERVER[REQUEST_URI]\n", FILE_APPEND);

$file = $_SERVER['DOCUMENT_ROOT'] . urldecode(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH));
if (is_file($file) || is_file("$file/index.php")) {
    return false;
}
require __DIR__ . '/../page_cache.php';
use_page_cache();
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
unset($_SERVER['PATH_INFO']);
$_SERVER['SERVER_SOFTWARE'] = 'nginx'; // WordPress then trusts the server to rewrite addresses.
require "$_SERVER[DOCUMENT_ROOT]/index.php";
