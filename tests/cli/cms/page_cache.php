<?php

// A page cache, as most real sites have. The program renders the answer to a request once, and all
// servers whose databases hold the same content repeat it, each under its own address.

const PLACEHOLDER_HOSTS = ['{{host}}', '{{encoded host}}'];

/** The server's address as pages spell it, in the order of PLACEHOLDER_HOSTS. */
function host_spellings(): array
{
    return [$_SERVER['HTTP_HOST'], rawurlencode($_SERVER['HTTP_HOST'])];
}

function cache_file(): string
{
    $request = [
        file_get_contents(getenv('DATABASE_CHANGES')),
        $_SERVER['REQUEST_METHOD'],
        $_SERVER['REQUEST_URI'],
        array_diff_key(getallheaders(), ['Host' => true]),
        file_get_contents('php://input'),
    ];
    return getenv('PAGE_CACHE') . '/' . sha1(serialize($request));
}

function has_header(string $start): bool
{
    return (bool) preg_grep("/^$start/i", headers_list());
}

function send_answer(string $file): void
{
    [$status, $headers, $body] = unserialize(file_get_contents($file));
    header_remove();
    foreach (str_replace(PLACEHOLDER_HOSTS, host_spellings(), $headers) as $header) {
        header($header, false);
    }
    http_response_code($status);
    $body = str_replace(PLACEHOLDER_HOSTS, host_spellings(), $body);
    $body = has_header('Content-Encoding: gzip') ? gzencode($body) : $body;
    if (has_header('Content-Length:')) {
        header('Content-Length: ' . strlen($body));
    }
    echo $body;
}

function store_answer(string $file, string $body): void
{
    $body = has_header('Content-Encoding: gzip') ? gzdecode($body) : $body;
    $answer = [
        http_response_code(),
        str_replace(host_spellings(), PLACEHOLDER_HOSTS, headers_list()),
        str_replace(host_spellings(), PLACEHOLDER_HOSTS, $body),
    ];
    $draft = $file . '.' . getmypid(); // Other servers must never read half a file.
    file_put_contents($draft, serialize($answer));
    rename($draft, $file);
}

/** Sends the stored answer and ends the request, or else stores the answer that follows. */
function use_page_cache(): void
{
    $file = cache_file();
    if (is_file($file)) {
        send_answer($file);
        exit;
    }
    ob_start(function (string $body, int $phase) use ($file) {
        $is_whole = $phase === (PHP_OUTPUT_HANDLER_START | PHP_OUTPUT_HANDLER_FINAL);
        // A temporary redirect, such as a wiki's "Random page", may lead elsewhere each time.
        $is_lasting = in_array(http_response_code(), [200, 301, 404]) && !has_header('Set-Cookie:');
        if ($is_whole && $is_lasting && !connection_aborted()) {
            store_answer($file, $body);
        }
        return $body;
    });
}
