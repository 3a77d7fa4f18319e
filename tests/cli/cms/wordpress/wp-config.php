<?php

define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('DATABASE_SOCKET'));
define('DB_CHARSET', 'utf8mb4');

// The content is written before any server has a port. plugin.php puts the real origin in its links.
define('PLACEHOLDER_ORIGIN', 'http://wordpress.invalid');
define('WP_HOME', PHP_SAPI === 'cli' ? PLACEHOLDER_ORIGIN : "http://$_SERVER[HTTP_HOST]");
define('WP_SITEURL', WP_HOME);

define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);

$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
