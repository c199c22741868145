"""What the pages say when a part of a lab server is missing."""

from playwright.sync_api import expect

from support.services import deploy


def test_every_page_says_when_the_worker_or_the_queue_is_missing(open_page, postgres, tmp_path, check_accessibility):
    with deploy(tmp_path, postgres=postgres, warm_up=False) as lab:
        page = open_page(lab)
        page.goto("/")
        problems = page.get_by_role("region", name="Problems with the server")
        expect(problems).to_contain_text("No worker is running")
        lab.add_worker()
        page.get_by_role("link", name="Server").click()
        workers = page.get_by_role("table", name="Workers")
        expect(workers).to_contain_text("Ready")
        expect(problems).to_have_count(0)
        lab.redis.kill()
        page.reload()
        expect(problems).to_contain_text("The queue is not answering")
        expect(workers).to_contain_text("It cannot reach the queue")
        check_accessibility(page)
        page.close()
        lab.redis.start()
